/** Compares URIs, in which the letter of a drive comes in either case. */
import type * as vscode from "vscode";

function pathOf({ path }: vscode.Uri): string {
  return path.replace(/^\/[a-z]:/i, (drive) => drive.toLowerCase()).replace(/\/$/, "");
}

export function isSame(one: vscode.Uri | undefined, other: vscode.Uri): boolean {
  return one !== undefined && pathOf(one) === pathOf(other);
}

export function isInside(uri: vscode.Uri, folder: vscode.Uri): boolean {
  return pathOf(uri).startsWith(`${pathOf(folder)}/`);
}
