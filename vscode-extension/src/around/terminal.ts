/** Types in the terminal, runs tests in one of their own, and passes on what commands print. */
import * as vscode from "vscode";
import { execute, type Handlers, repeated, within } from "../editor/commands";
import type { Server } from "../processes/server";
import * as protocol from "../protocol";

const TESTS = "Sayso tests";
const MOST_OUTPUT = 500_000;
const SHELL_START_MS = 15_000;
const SEQUENCES: Record<string, string | undefined> = {
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  home: "\x1b[H",
  end: "\x1b[F",
  pageup: "\x1b[5~",
  pagedown: "\x1b[6~",
  delete: "\x1b[3~",
  backspace: "\x7f",
  tab: "\t",
  escape: "\x1b",
};
const TEST_RUNNER: Record<string, string> = {
  cursor: "testing.runAtCursor",
  file: "testing.runCurrentFile",
  all: "testing.runAll",
  failed: "testing.reRunFailTests",
  again: "testing.reRunLastRun",
};

const busy = new Set<vscode.Terminal>();

export const terminal: Handlers = {
  "terminal-type": type,
  "terminal-run": () => active().sendText("", true),
  interrupt: () => active().sendText("\x03", false),
  "focus-terminal": () => focusOn(vscode.window.activeTerminal ?? vscode.window.createTerminal()),
  "new-terminal": () => focusOn(vscode.window.createTerminal()),
  "hide-terminal": () => active().hide(),
  "output-up": repeated("workbench.action.terminal.scrollUpPage"),
  "output-down": repeated("workbench.action.terminal.scrollDownPage"),
  "run-tests": runTests,
  "test-runner": async ({ extent }: { extent: string }) => {
    await saveAll();
    await execute(TEST_RUNNER[extent]);
    return "VS Code's own test runner was asked. It needs an extension for this language.";
  },
};

export function reportOutput(server: Server): void {
  const outputs = new WeakMap<vscode.TerminalShellExecution, Promise<string>>();
  vscode.window.onDidStartTerminalShellExecution(({ terminal, execution }) => {
    busy.add(terminal);
    if (server.client.isRunning()) {
      outputs.set(execution, endOf(execution.read()));
    }
  });
  vscode.window.onDidEndTerminalShellExecution(async ({ terminal, execution, exitCode }) => {
    busy.delete(terminal);
    const text = await outputs.get(execution);
    if (text !== undefined) {
      const folder = execution.cwd?.toString();
      await server.notify(protocol.output, { text, folder, exitCode, tests: terminal.name === TESTS });
    }
  });
  vscode.window.onDidCloseTerminal((closed) => busy.delete(closed));
}

export function pressInTerminal(chord: string, count: number): void {
  const control = /^ctrl\+([a-z])$/.exec(chord)?.[1];
  const sequence = control ? String.fromCharCode(control.charCodeAt(0) - 96) : (SEQUENCES[chord] ?? chord);
  active().sendText(sequence.repeat(count), false);
}

async function type({ text }: { text: string }): Promise<void> {
  if (/\p{Cc}/u.test(text)) {
    throw new Error("Text for the terminal cannot hold a line break or another control character.");
  }
  // The tests' terminal clears its line for each run.
  const { activeTerminal, terminals } = vscode.window;
  const own = [activeTerminal, ...terminals].find((one) => one && (one.name !== TESTS || busy.has(one)));
  const chosen = own ?? vscode.window.createTerminal();
  await focusOn(chosen);
  chosen.sendText(text, false);
}

/** The next words must find the focus there. */
async function focusOn(chosen: vscode.Terminal): Promise<void> {
  chosen.show();
  await chosen.processId;
  await vscode.commands.executeCommand("workbench.action.terminal.focus");
}

async function runTests({ command, uris: [root] }: { command: string[]; uris: string[] }): Promise<string> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("Tests run the workspace's code, so it must be trusted first.");
  }
  const line = command.map(quoted).join(" ");
  const earlier = vscode.window.terminals.find(({ name }) => name === TESTS);
  if (earlier && busy.has(earlier)) {
    throw new Error('The tests are still running. Say "interrupt" to stop them.');
  }
  await saveAll();
  const cwd = vscode.Uri.parse(root);
  const isUsable = earlier?.shellIntegration?.cwd?.path === cwd.path;
  if (!isUsable) {
    earlier?.dispose();
  }
  const chosen = earlier && isUsable ? earlier : vscode.window.createTerminal({ name: TESTS, cwd, isTransient: true });
  chosen.show(true);
  const shell = await shellOf(chosen);
  if (!shell) {
    throw new Error("Sayso reads test results through the terminal's shell integration, which this shell lacks.");
  }
  shell.executeCommand(line);
  return "Running the tests.";
}

/** Single quotes mean the same to bash, zsh, fish and PowerShell, as long as they hold no quote or backslash pair. */
function quoted(word: string): string {
  if (/[\p{Cc}'‘’‚‛]|\\(\\|$)/u.test(word)) {
    throw new Error(`${word} cannot be passed to a shell safely.`);
  }
  return /^[\w./\\:=-]+$/.test(word) && (process.platform === "win32" || !word.includes("\\")) ? word : `'${word}'`;
}

async function shellOf(chosen: vscode.Terminal): Promise<vscode.TerminalShellIntegration | undefined> {
  if (!chosen.shellIntegration) {
    let listener: vscode.Disposable | undefined;
    const ready = new Promise((resolve) => {
      listener = vscode.window.onDidChangeTerminalShellIntegration((news) => news.terminal === chosen && resolve(news));
    });
    await within(SHELL_START_MS, ready);
    listener?.dispose();
  }
  return chosen.shellIntegration;
}

async function saveAll(): Promise<void> {
  const named = vscode.workspace.textDocuments.filter(({ isDirty, isUntitled }) => isDirty && !isUntitled);
  for (const document of named) {
    if (!(await document.save())) {
      throw new Error(`${vscode.workspace.asRelativePath(document.uri)} could not be saved, so no test was run.`);
    }
  }
}

async function endOf(stream: AsyncIterable<string>): Promise<string> {
  let text = "";
  for await (const piece of stream) {
    text = text.length > 2 * MOST_OUTPUT ? text.slice(-MOST_OUTPUT) + piece : text + piece;
  }
  return text.slice(-MOST_OUTPUT);
}

function active(): vscode.Terminal {
  if (!vscode.window.activeTerminal) {
    throw new Error("No terminal is open.");
  }
  return vscode.window.activeTerminal;
}
