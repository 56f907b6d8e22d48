/** Runs, adds and goes to the cells of a notebook. */
import * as vscode from "vscode";
import { execute, type Handler, type Handlers } from "../editor/commands";

export const notebooks: Handlers = {
  "run-cell": inNotebook("notebook.cell.execute"),
  "run-cell-and-advance": inNotebook("notebook.cell.executeAndSelectBelow", "notebook.cell.edit"),
  "run-all-cells": inNotebook("notebook.execute"),
  "run-cells-above": inNotebook("notebook.cell.executeCellsAbove"),
  "cell-below": inNotebook("notebook.cell.insertCodeCellBelow"),
  "cell-above": inNotebook("notebook.cell.insertCodeCellAbove"),
  "markdown-cell": inNotebook("notebook.cell.insertMarkdownCellBelow"),
  "next-cell": ({ count }: { count: number }) => goTo(active().selection.start + count),
  "previous-cell": ({ count }: { count: number }) => goTo(active().selection.start - count),
  cell: ({ count }: { count: number }) => goTo(count - 1),
  "last-cell": () => goTo(active().notebook.cellCount - 1),
};

function inNotebook(...commands: string[]): Handler {
  return async () => {
    active();
    for (const command of commands) {
      await execute(command);
    }
  };
}

/** Into the cell's editor, where the next words are written. */
async function goTo(index: number): Promise<void> {
  const editor = active();
  const { cellCount } = editor.notebook;
  if (index < 0 || index >= cellCount) {
    throw new Error(`The cells go from 1 to ${cellCount}.`);
  }
  editor.selection = new vscode.NotebookRange(index, index + 1);
  editor.revealRange(editor.selection);
  await execute("notebook.cell.edit");
}

function active(): vscode.NotebookEditor {
  if (!vscode.window.activeNotebookEditor) {
    throw new Error("No notebook is open.");
  }
  return vscode.window.activeNotebookEditor;
}
