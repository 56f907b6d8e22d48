/** Breakpoints, stepping and inspection, for whichever debugger the user has. */
import * as vscode from "vscode";
import type { Server } from "../processes/server";
import * as protocol from "../protocol";
import { execute, type Handler, type Handlers, within } from "./commands";

/** How to debug the open file in a workspace that has no launch configuration. */
const LAUNCHERS: Record<string, { extension: string; type: string; fileKey: string } | undefined> = {
  python: { extension: "Python Debugger", type: "debugpy", fileKey: "program" },
  java: { extension: "Debugger for Java", type: "java", fileKey: "mainClass" },
  javascript: { extension: "JavaScript Debugger", type: "node", fileKey: "program" },
};

/** A step that takes longer is left running, so that "pause" and "stop debugging" can be said. */
const STEP_MS = 3000;

export const debugging: Handlers = {
  breakpoint: changeBreakpoint,
  "clear-breakpoints": () => vscode.debug.removeBreakpoints(vscode.debug.breakpoints),
  "run-to-cursor": () => execute("editor.debug.action.runToCursor"),
  "debug-start": start,
  "debug-stop": inSession("workbench.action.debug.stop"),
  "debug-restart": inSession("workbench.action.debug.restart"),
  "debug-pause": inSession("workbench.action.debug.pause"),
  "debug-continue": step("workbench.action.debug.continue"),
  "step-over": step("workbench.action.debug.stepOver"),
  "step-into": step("workbench.action.debug.stepInto"),
  "step-out": step("workbench.action.debug.stepOut"),
  inspect,
};

export function reportDebugger(server: Server): void {
  const report = () => {
    const paused = vscode.debug.activeStackItem instanceof vscode.DebugStackFrame;
    const state = vscode.debug.activeDebugSession ? (paused ? "paused" : "running") : "off";
    return server.notify(protocol.context, { debugger: state });
  };
  server.onDidStart(report);
  vscode.debug.onDidChangeActiveStackItem(report);
  vscode.debug.onDidChangeActiveDebugSession(report);
}

function changeBreakpoint({ uri, line, change }: { uri: string; line: number; change: "add" | "remove" | "toggle" }) {
  const place = new vscode.Location(vscode.Uri.parse(uri), new vscode.Position(line, 0));
  const there = vscode.debug.breakpoints.filter(
    (breakpoint) =>
      breakpoint instanceof vscode.SourceBreakpoint &&
      breakpoint.location.uri.toString() === place.uri.toString() &&
      breakpoint.location.range.start.line === line,
  );
  if (there.length && change !== "add") {
    vscode.debug.removeBreakpoints(there);
    return `Removed the breakpoint at line ${line + 1}.`;
  }
  if (change === "remove") {
    throw new Error(`There is no breakpoint at line ${line + 1}.`);
  }
  if (!there.length) {
    vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(place)]);
  }
  return `Breakpoint at line ${line + 1}.`;
}

async function start(): Promise<void> {
  if (vscode.debug.activeDebugSession) {
    throw new Error('The debugger is already running. Say "restart debugging" or "stop debugging".');
  }
  const document = vscode.window.activeTextEditor?.document;
  const launcher = LAUNCHERS[document?.languageId ?? ""];
  const configured = vscode.workspace.getConfiguration("launch", document).get<object[]>("configurations")?.length;
  if (configured || !document || !launcher) {
    return execute("workbench.action.debug.start");
  }
  if (document.isUntitled) {
    throw new Error("Save this file before debugging it.");
  }
  // A remote window's debugger is on the other side, where this extension cannot see it.
  if (document.uri.scheme === "file" && !hasDebugger(launcher.type)) {
    throw new Error(`Debugging needs the extension "${launcher.extension}". Install it from the Extensions view.`);
  }
  const configuration = { type: launcher.type, request: "launch", name: "This file", [launcher.fileKey]: "${file}" };
  const folder = vscode.workspace.getWorkspaceFolder(document.uri);
  if ((await within(STEP_MS, vscode.debug.startDebugging(folder, configuration))) === false) {
    throw new Error("The debugger did not start.");
  }
}

function hasDebugger(type: string): boolean {
  return vscode.extensions.all.some(({ packageJSON }) => {
    const { contributes } = packageJSON as { contributes?: { debuggers?: { type: string }[] } };
    return contributes?.debuggers?.some((contributed) => contributed.type === type);
  });
}

function inSession(command: string): Handler {
  return () => {
    if (!vscode.debug.activeDebugSession) {
      throw new Error('Nothing is being debugged. Say "start debugging".');
    }
    return execute(command);
  };
}

/** Waits for the program to stop again, so that the next words find it paused. */
function step(command: string): Handler {
  return async ({ count = 1 }: { count?: number }) => {
    for (let done = 0; done < count; done++) {
      pausedFrame();
      const listeners: vscode.Disposable[] = [];
      const stopped = new Promise((resolve) => {
        listeners.push(
          vscode.debug.onDidTerminateDebugSession(resolve),
          vscode.debug.onDidChangeActiveStackItem((item) => item instanceof vscode.DebugStackFrame && resolve(item)),
        );
      });
      await execute(command);
      await within(STEP_MS, stopped);
      vscode.Disposable.from(...listeners).dispose();
    }
  };
}

async function inspect({ expression }: { expression: string }): Promise<string> {
  const { session, frameId } = pausedFrame();

  const answer = (await session.customRequest("evaluate", { expression, frameId, context: "watch" })) as {
    result: string;
  };
  return `${expression} = ${answer.result}`;
}

function pausedFrame(): vscode.DebugStackFrame {
  const item = vscode.debug.activeStackItem;
  if (!(item instanceof vscode.DebugStackFrame)) {
    throw new Error("The program is not paused in the debugger.");
  }
  return item;
}
