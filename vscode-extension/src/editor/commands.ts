/** Carries out `sayso/command`. The server chooses the command; a handler only does it. */
import * as vscode from "vscode";
import { sentenceOf } from "../errors";
import type { Server } from "../processes/server";
import * as protocol from "../protocol";
import type { FocusReporter } from "./focus";

/** A string is a message for the user. */
type Answer = protocol.CommandResult | string | void;
/** Refuses by throwing an error with one sentence. */
export type Handler = (args: never) => Answer | Promise<Answer>;
export type Handlers = Record<string, Handler>;

/** A command that opens a dialog returns only when the dialog closes, and speech must go on meanwhile. */
const PATIENCE_MS = 2500;

export function carryOutCommands({ client }: Server, focus: FocusReporter, handlers: Handlers): void {
  const table = new Map(Object.entries(handlers));
  client.onRequest(protocol.command, async ({ name, arguments: args }) => {
    const handler = table.get(name);
    if (!handler) {
      return { error: `VS Code has no command for "${name}".` };
    }
    try {
      const answer = await handler(args as never);
      return typeof answer === "string" ? { message: answer } : (answer ?? {});
    } catch (error) {
      return { error: sentenceOf(error) };
    } finally {
      await focus.look();
    }
  });
}

const executed = new vscode.EventEmitter<string>();
export const onDidExecute = executed.event;

export async function execute(command: string, ...args: unknown[]): Promise<void> {
  executed.fire(command);
  await within(PATIENCE_MS, vscode.commands.executeCommand(command, ...args));
}

/** A handler that runs one of VS Code's commands as often as the user asked. */
export function repeated(command: string, ...args: unknown[]): Handler {
  return async ({ count = 1 }: { count?: number }) => {
    for (let done = 0; done < count; done++) {
      await execute(command, ...args);
    }
  };
}

/** The promise's value, or nothing if it takes too long. */
export async function within<T>(ms: number, promise: PromiseLike<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), ms)));
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

export function activeEditor(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    throw new Error("No file is open.");
  }
  return editor;
}
