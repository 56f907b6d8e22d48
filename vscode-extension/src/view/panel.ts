/** The side panel's host. Its page is media/panel.html, drawn by page.ts. */
import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { execute, type Handlers } from "../editor/commands";
import { type Facts, isOnlyLevel, type Status, type Summary } from "./status";

export type ToPage = { facts: Facts; summary: Summary } | { level: number } | { scroll: number };
export type FromPage = { ready: true } | { say: string } | { button: keyof typeof BUTTONS };

const BUTTONS = { toggle: "sayso.toggle", microphone: "sayso.chooseMicrophone" };
/** These follow utterances by themselves, and are no reason to open a panel that the user has hidden. */
const UNASKED_LISTS = ["alternatives", "places", "proposals"];
const LEVEL_EVERY_MS = 80;

export class Panel implements vscode.WebviewViewProvider {
  private view?: vscode.WebviewView;
  private levelSentAt = 0;

  readonly commands: Handlers = {
    "panel-up": () => this.scroll(-1),
    "panel-down": () => this.scroll(1),
  };

  constructor(
    private readonly root: vscode.Uri,
    private readonly status: Status,
  ) {
    status.onDidChange((change) => {
      if (!isOnlyLevel(change)) {
        this.render();
      } else if (!change.level || Date.now() - this.levelSentAt > LEVEL_EVERY_MS) {
        this.levelSentAt = Date.now();
        this.post({ level: status.current.level });
      }
      if (change.list?.items.length && (change.list.reveal || !UNASKED_LISTS.includes(change.list.kind))) {
        void this.show();
      }
    });
  }

  /** The keyboard focus stays where it is, and so does speech. */
  async show(): Promise<void> {
    await vscode.commands.executeCommand("sayso.panel.open", { preserveFocus: true });
  }

  async hide(): Promise<void> {
    if (this.view?.visible) {
      await vscode.commands.executeCommand("workbench.action.closeAuxiliaryBar");
    }
  }

  async resolveWebviewView(view: vscode.WebviewView): Promise<void> {
    this.view = view;
    view.onDidDispose(() => (this.view = undefined));
    view.webview.options = { enableScripts: true, localResourceRoots: [] };
    view.webview.onDidReceiveMessage(async (message: FromPage) => {
      if ("say" in message) {
        await execute("workbench.action.focusActiveEditorGroup");
        await vscode.commands.executeCommand("sayso.say", message.say);
      } else if ("button" in message) {
        await vscode.commands.executeCommand(BUTTONS[message.button]);
      } else {
        this.render();
      }
    });
    const read = (path: string) => readFile(vscode.Uri.joinPath(this.root, path).fsPath, "utf8");
    const [body, style, script] = await Promise.all(["media/panel.html", "media/panel.css", "dist/page.js"].map(read));
    const nonce = crypto.randomUUID();
    const policy = `default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
    view.webview.html = `<!doctype html><html lang="en"><head><title>Sayso</title>
      <meta http-equiv="Content-Security-Policy" content="${policy}"><style nonce="${nonce}">${style}</style>
      </head><body>${body}<script nonce="${nonce}">${script}</script></body></html>`;
  }

  private async scroll(pages: number): Promise<void> {
    return this.view?.visible ? this.post({ scroll: pages }) : this.show();
  }

  private render(): void {
    this.post({
      facts: { ...this.status.current, heard: this.status.heard, hints: this.status.hints },
      summary: this.status.summary,
    });
  }

  private post(message: ToPage): void {
    if (this.view?.visible) {
      void this.view.webview.postMessage(message);
    }
  }
}
