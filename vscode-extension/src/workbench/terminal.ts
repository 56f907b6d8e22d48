/** Types in the terminal, runs tests in one of their own, and passes on what commands print. */
import * as vscode from "vscode";
import { execute, type Handlers, repeated, within } from "../editor/commands";
import type { Server } from "../processes/server";
import * as protocol from "../protocol";
import { isSame } from "./paths";

type Dialect = "posix" | "fish" | "pwsh" | "cmd";
/** The server quotes for each kind of shell, because only here is it known which one runs. */
type ForShell = Record<Dialect, string>;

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

const DIALECTS: Record<string, Dialect | undefined> = { fish: "fish", pwsh: "pwsh", powershell: "pwsh", cmd: "cmd" };

const busy = new Set<vscode.Terminal>();

export const terminal: Handlers = {
  "terminal-type": type,
  "terminal-run": () => active().sendText("", true),
  "terminal-clear": clearLine,
  interrupt,
  "next-terminal": () => neighbour(1),
  "previous-terminal": () => neighbour(-1),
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

async function type({ text, forShell }: { text: string; forShell: ForShell }) {
  if (/\p{Cc}/u.test(text)) {
    throw new Error("Text for the terminal cannot hold a line break or another control character.");
  }
  // The tests' terminal clears its line for each run.
  const { activeTerminal, terminals } = vscode.window;
  const own = [activeTerminal, ...terminals].find((one) => one && (one.name !== TESTS || busy.has(one)));
  const chosen = own ?? vscode.window.createTerminal();
  await focusOn(chosen);
  const typed = forShell[dialectOf(chosen)];
  chosen.sendText(typed, false);
  return { typed };
}

/** The next words must find the focus there. */
async function focusOn(chosen: vscode.Terminal): Promise<void> {
  chosen.show();
  await chosen.processId;
  await vscode.commands.executeCommand("workbench.action.terminal.focus");
}

async function runTests({ forShell, uris: [root] }: { forShell: ForShell; uris: string[] }): Promise<string> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("Tests run the workspace's code, so it must be trusted first.");
  }
  const earlier = vscode.window.terminals.find(({ name }) => name === TESTS);
  if (earlier && busy.has(earlier)) {
    throw new Error('The tests are still running. Say "interrupt" to stop them.');
  }
  await saveAll();
  const cwd = vscode.Uri.parse(root);
  const isUsable = isSame(earlier?.shellIntegration?.cwd, cwd);
  if (!isUsable) {
    earlier?.dispose();
  }
  const chosen = earlier && isUsable ? earlier : vscode.window.createTerminal({ name: TESTS, cwd, isTransient: true });
  chosen.show(true);
  const shell = await shellOf(chosen);
  if (!shell) {
    throw new Error("Sayso reads test results through the terminal's shell integration, which this shell lacks.");
  }
  shell.executeCommand(forShell[dialectOf(chosen)]);
  return "Running the tests.";
}

/** A new terminal names its shell only after a moment. Until then it is the default one. */
function dialectOf({ state }: vscode.Terminal): Dialect {
  const shell = state.shell ?? /([^/\\]*?)(\.exe)?$/i.exec(vscode.env.shell)?.[1].toLowerCase() ?? "";
  return DIALECTS[shell] ?? "posix";
}

function isOnWindows(): boolean {
  return /\.exe$/i.test(vscode.env.shell);
}

/** PowerShell has the keys of Emacs except on Windows, where Escape empties the line as it does in cmd. */
function clearLine(): void {
  const usesEscape = isOnWindows() && ["pwsh", "cmd"].includes(dialectOf(active()));
  active().sendText(usesEscape ? "\x1b" : "\x05\x15", false);
}

/** Running tests come first. The key Ctrl+C reaches whichever terminal has the focus. */
function interrupt(): void {
  ([...busy].find(({ name }) => name === TESTS) ?? active()).sendText("\x03", false);
}

function neighbour(step: 1 | -1): Promise<void> {
  const { terminals } = vscode.window;
  return focusOn(terminals[(terminals.indexOf(active()) + step + terminals.length) % terminals.length]);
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
