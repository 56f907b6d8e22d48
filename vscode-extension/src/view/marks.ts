/** Draws numbers and the best proposal over the text of the active editor. */
import * as vscode from "vscode";
import type { Server } from "../processes/server";
import * as protocol from "../protocol";

const NOTHING: protocol.Marks = { uri: null, labels: [], preview: [], areChoices: false };
const LONGEST_GHOST = 160;
const DIGIT_WIDTH_EM = 0.68;

const color = (id: string) => new vscode.ThemeColor(id);

/** One digit of a label. VS Code is slow to style each number by itself, and all numbers share a few such parts. */
interface Digit {
  digit: string;
  position: number;
  isChoice: boolean;
  /** Above the first line on screen there is no room. */
  isLowered: boolean;
}

/** The API has no way to lay something over the text, but it passes `textDecoration` on as CSS. */
function styleOf({ digit, position, isChoice, isLowered }: Digit): vscode.DecorationRenderOptions {
  const [name, size] = isChoice ? ["choice", 0.8] : ["label", 0.64];
  const place = `position: absolute; top: ${isLowered ? 0 : -0.4}em; z-index: 1; pointer-events: none`;
  return {
    before: {
      contentText: digit,
      color: color(`sayso.${name}Foreground`),
      backgroundColor: color(`sayso.${name}Background`),
      width: `${DIGIT_WIDTH_EM}em`,
      margin: `0 0 0 ${position * DIGIT_WIDTH_EM}em`,
      textDecoration: `none; ${place}; font: 700 ${size}em/1 sans-serif; text-align: center`,
    },
  };
}

const PLACE = { outline: "1px solid", outlineColor: color("sayso.choiceBackground") };
const REMOVED = { textDecoration: "line-through", backgroundColor: color("diffEditor.removedTextBackground") };
const GHOST = {
  after: {
    color: color("sayso.proposalForeground"),
    backgroundColor: color("diffEditor.insertedTextBackground"),
    fontStyle: "italic",
  },
};

export class Marks implements vscode.Disposable {
  private readonly types = new Map<string, vscode.TextEditorDecorationType>();
  private drawn?: { editor: vscode.TextEditor; types: vscode.TextEditorDecorationType[] };

  constructor(private readonly server: Server) {
    server.client.onNotification(protocol.marks, (marks) => this.draw(marks));
    server.onDidDie(() => this.draw(NOTHING));
  }

  dispose(): void {
    this.types.forEach((type) => type.dispose());
  }

  private draw(marks: protocol.Marks): void {
    const editor = vscode.window.activeTextEditor;
    const isHere = editor && this.server.client.code2ProtocolConverter.asUri(editor.document.uri) === marks.uri;
    if (isHere && editor.document.version !== marks.version) {
      return; // They would lie in the wrong places, and newer ones are on their way.
    }
    const wanted = isHere ? this.decorations(marks, editor) : new Map<vscode.TextEditorDecorationType, never[]>();
    for (const type of this.drawn?.types ?? []) {
      if (this.drawn?.editor !== editor || !wanted.has(type)) {
        this.drawn?.editor.setDecorations(type, []);
      }
    }
    wanted.forEach((places, type) => editor?.setDecorations(type, places));
    this.drawn = editor && { editor, types: [...wanted.keys()] };
  }

  private decorations({ labels, preview, areChoices }: protocol.Marks, editor: vscode.TextEditor) {
    const convert = this.server.client.protocol2CodeConverter;
    const digits = new Map<vscode.TextEditorDecorationType, vscode.Range[]>();
    const places = labels.map((label) => convert.asRange(label));
    const top = editor.visibleRanges[0]?.start.line;
    places.forEach((place, index) => {
      [...String(index + 1)].forEach((digit, position) => {
        const part = { digit, position, isChoice: areChoices, isLowered: place.start.line === top };
        const type = this.type(Object.values(part).join(), () => styleOf(part));
        digits.set(type, [...(digits.get(type) ?? []), place]);
      });
    });
    const struck = preview.map(({ range }) => convert.asRange(range));
    const ghosts = preview.map(({ newText }, index) => ({
      range: new vscode.Range(struck[index].end, struck[index].end),
      renderOptions: { after: { contentText: onOneLine(newText) } },
    }));
    return new Map<vscode.TextEditorDecorationType, vscode.Range[] | vscode.DecorationOptions[]>([
      ...digits,
      [this.type("place", () => PLACE), areChoices ? places : []],
      [this.type("removed", () => REMOVED), struck],
      [this.type("ghost", () => GHOST), ghosts],
    ]);
  }

  private type(key: string, style: () => vscode.DecorationRenderOptions): vscode.TextEditorDecorationType {
    const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
    const type = this.types.get(key) ?? vscode.window.createTextEditorDecorationType({ ...style(), rangeBehavior });
    this.types.set(key, type);
    return type;
  }
}

/** A decoration has one line, and its ordinary spaces would collapse. */
function onOneLine(text: string): string {
  const joined = text.replace(/(?<=\S)\s*\n\s*$/, "").replace(/\s*\n\s*/g, " ⏎ ");
  return (joined.length > LONGEST_GHOST ? `${joined.slice(0, LONGEST_GHOST)}…` : joined).replaceAll(" ", "\u00a0");
}
