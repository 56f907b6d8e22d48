/** Runs `sayso calibrate` where the microphone is. A real terminal would be on the far side of a remote window. */
import { spawn } from "node:child_process";
import * as vscode from "vscode";
import { processEnvironment, settings } from "./settings";

export function calibrate(program: string): Promise<void> {
  const { microphone, modelFolder } = settings();
  const model = modelFolder ? [`--model-folder=${modelFolder}`] : [];
  return show(program, [`--device=${microphone}`, ...model]);
}

export function deleteProfile(program: string): Promise<void> {
  return show(program, ["--delete"]);
}

/** Resolves when the program has ended. Its output stays on screen. */
function show(program: string, options: string[]): Promise<void> {
  return new Promise((resolve) => {
    const output = new vscode.EventEmitter<string>();
    const cancelled = new AbortController();
    const open = () => {
      const env = processEnvironment();
      const child = spawn(program, ["calibrate", ...options], { env, signal: cancelled.signal, windowsHide: true });
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding("utf8").on("data", (text: string) => output.fire(text.replace(/\r?\n/g, "\r\n")));
      }
      child.on("error", (error) => output.fire(error.message)).on("close", () => resolve());
    };
    const close = () => {
      cancelled.abort();
      resolve();
    };
    vscode.window.createTerminal({ name: "Sayso", pty: { onDidWrite: output.event, open, close } }).show(true);
  });
}
