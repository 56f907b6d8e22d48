/** Tells the server where speech would land. */
import * as vscode from "vscode";
import { SCHEMES, type Server } from "../processes/server";
import * as protocol from "../protocol";

export class FocusReporter {
  private pending?: NodeJS.Immediate;
  private clicked = false;

  constructor(private readonly server: Server) {
    server.onDidStart(() => void this.report());
    vscode.window.onDidChangeActiveTextEditor(() => this.reportSoon());
    vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
      if (textEditor === vscode.window.activeTextEditor) {
        this.clicked = kind === vscode.TextEditorSelectionChangeKind.Mouse;
        this.reportSoon();
      }
    });
  }

  report(): Promise<void> {
    clearImmediate(this.pending);
    const focus = this.describe(vscode.window.activeTextEditor);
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
      cursors: editor.selections.length,
      readOnly: vscode.workspace.fs.isWritableFileSystem(editor.document.uri.scheme) === false,
      clicked: this.clicked,
    };
  }
}
