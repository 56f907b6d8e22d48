/** Tells the server where speech would land. */
import * as vscode from "vscode";
import { SCHEMES, type Server } from "../processes/server";
import * as protocol from "../protocol";
import type { Status } from "../view/status";
import { type Control, Controls } from "./controls";

/** Nothing announces a change of control, so it is looked for: often while there is sound, and seldom in silence. */
const LOOK_EVERY_MS = { sound: 250, silence: 1500 };

export class FocusReporter {
  private readonly controls = new Controls();
  private pending?: NodeJS.Immediate;
  private clicked = false;
  private lookedAt = 0;

  constructor(
    private readonly server: Server,
    private readonly status: Status,
  ) {
    server.onDidStart(() => void this.look());
    setInterval(() => this.lookIfDue(LOOK_EVERY_MS.silence), LOOK_EVERY_MS.silence / 2).unref();
    status.onDidChange(({ level }) => level && this.lookIfDue(LOOK_EVERY_MS.sound));
    vscode.window.onDidChangeActiveTextEditor(() => this.reportSoon());
    vscode.window.onDidChangeTextEditorVisibleRanges(
      ({ textEditor }) => textEditor === vscode.window.activeTextEditor && this.reportSoon(),
    );
    vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
      if (textEditor === vscode.window.activeTextEditor) {
        this.clicked = kind === vscode.TextEditorSelectionChangeKind.Mouse;
        this.reportSoon();
      }
    });
  }

  get isInTerminal(): boolean {
    return this.controls.isInTerminal;
  }

  get control(): Control {
    return this.status.current.control;
  }

  /** Finds out which control has the focus, and reports. */
  async look(): Promise<void> {
    await this.update();
    await this.report();
  }

  /** The same, but it reports only a change. */
  async update(): Promise<Control> {
    this.lookedAt = Date.now();
    const control = await this.controls.focused();
    if (control !== this.control) {
      this.status.update({ control });
      await this.report();
    }
    return control;
  }

  /** A look takes a round trip to the window, so one from the utterance that is just ending will do. */
  async recentControl(): Promise<Control> {
    return Date.now() - this.lookedAt < 2 * LOOK_EVERY_MS.sound ? this.control : this.update();
  }

  private lookIfDue(ms: number): void {
    if (this.status.summary.state === "listening" && Date.now() - this.lookedAt >= ms) {
      void this.update();
    }
  }

  report(): Promise<void> {
    clearImmediate(this.pending);
    const focus = { ...this.describe(vscode.window.activeTextEditor), control: this.control };
    this.clicked = false;
    return this.server.notify(protocol.focus, focus);
  }

  /** Lets the opening or change of the document, which caused the move, reach the server first. */
  private reportSoon(): void {
    clearImmediate(this.pending);
    this.pending = setImmediate(() => void this.report());
  }

  private describe(editor: vscode.TextEditor | undefined): protocol.Focus {
    if (!editor || !SCHEMES.includes(editor.document.uri.scheme)) {
      return { uri: null };
    }
    const convert = this.server.client.code2ProtocolConverter;
    return {
      uri: convert.asUri(editor.document.uri),
      selection: convert.asRange(editor.selection),
      otherSelections: editor.selections.slice(1).map((selection) => convert.asRange(selection)),
      visible: convert.asRange(editor.visibleRanges.reduce((all, part) => all.union(part), editor.visibleRanges[0])),
      lineBreak: editor.document.eol === vscode.EndOfLine.CRLF ? "\r\n" : "\n",
      readOnly: vscode.workspace.fs.isWritableFileSystem(editor.document.uri.scheme) === false,
      clicked: this.clicked,
    };
  }
}
