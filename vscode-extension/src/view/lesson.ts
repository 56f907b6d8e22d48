/** The walkthrough's ten phrases, practised in an untitled file. A step is passed by its effect, whatever the words. */
import * as vscode from "vscode";
import type { Handlers } from "../editor/commands";
import type { Heard } from "../protocol";
import type { Status } from "./status";
import { finishLesson } from "./walkthrough";

interface Step {
  phrase: string;
  explanation: string;
  passed: (editor: vscode.TextEditor, status: Status) => boolean;
}

const shows = (code: RegExp) => (editor: vscode.TextEditor) => code.test(editor.document.getText());

const STEPS: Step[] = [
  {
    phrase: "price equals twelve",
    explanation: "Speak as you would to a colleague, then pause.",
    passed: shows(/price = 12/),
  },
  {
    phrase: "total equals price times three",
    explanation: "Sayso knows the names in the file, and starts a new line by itself.",
    passed: shows(/total = price \* 3/),
  },
  {
    phrase: "if total is greater than twenty",
    explanation: "Colons, brackets and indentation complete themselves.",
    passed: shows(/if total > 20:/),
  },
  { phrase: "print total", explanation: "Code lands at the cursor.", passed: shows(/print\(total\)/) },
  {
    phrase: "scratch that",
    explanation: "This takes back whatever you said last.",
    passed: (editor) => !shows(/print\(total\)/)(editor),
  },
  {
    phrase: "find code price times three",
    explanation: "To select code, say it.",
    passed: ({ document, selection }) => document.getText(selection) === "price * 3",
  },
  {
    phrase: "go to line one",
    explanation: 'You can also go to a function, or say "end of line".',
    passed: ({ selection }) => selection.active.line === 0,
  },
  {
    phrase: "change twelve to fifteen",
    explanation: "The nearest match changes.",
    passed: shows(/price = 15/),
  },
  {
    phrase: "go to sleep",
    explanation: "Asleep, Sayso ignores all that you say but the next phrase.",
    passed: (_, { current }) => current.server.state === "asleep",
  },
  {
    phrase: "wake up",
    explanation: "Sayso starts asleep whenever the editor opens.",
    passed: (_, { current }) => current.server.state === "listening",
  },
];

/** The names are in the file from the start, so that the first phrase is heard as well as any later one. */
const OPENING = "price = 0\ntotal = 0\n";
const KEPT = "lesson";

/** What a reloaded window needs to go on. */
interface Progress {
  uri: string;
  step: number;
  /** The practice file as the step began. */
  text: string;
}

export class Lesson {
  private progress?: Progress;

  readonly commands: Handlers = {
    "lesson-skip": () => this.skip(this.underWay()),
    "lesson-end": () => void (this.underWay() && this.end()),
  };

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly status: Status,
  ) {
    status.onDidChange(({ heard, server }) => {
      if ((heard || server) && status.current.heard.outcome !== "partial") {
        this.check(heard);
      }
    });
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.toString() === this.progress?.uri && this.end());
    const kept = context.workspaceState.get<Progress>(KEPT);
    if (kept) {
      void this.resume(kept);
    }
  }

  async start(): Promise<void> {
    const { uri } = await vscode.workspace.openTextDocument({ language: "python" });
    await this.resume({ uri: uri.toString(), step: 0, text: OPENING });
  }

  private async resume(progress: Progress): Promise<void> {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(progress.uri));
    const editor = await vscode.window.showTextDocument(
      await vscode.languages.setTextDocumentLanguage(document, "python"),
    );
    await setText(editor, progress.text);
    this.show(progress);
  }

  private underWay(): Progress {
    if (!this.progress) {
      throw new Error('No lesson is under way. Say "what can I say" for examples.');
    }
    return this.progress;
  }

  /** The phrase is carried out all the same, since later ones build on it. */
  private async skip(progress: Progress): Promise<void> {
    const editor = await vscode.window.showTextDocument(vscode.Uri.parse(progress.uri));
    await setText(editor, progress.text);
    // The server takes it up once it has finished with the request to skip.
    void vscode.commands.executeCommand("sayso.say", STEPS[progress.step].phrase);
  }

  private check(heard?: Heard): void {
    const [editor, progress] = [vscode.window.activeTextEditor, this.progress];
    if (!progress || editor?.document.uri.toString() !== progress.uri) {
      return;
    }
    const text = editor.document.getText();
    if (!STEPS[progress.step].passed(editor, this.status)) {
      return heard?.text ? this.show(progress, helpAfter(heard, text !== progress.text)) : undefined;
    }
    if (progress.step + 1 < STEPS.length) {
      return this.show({ uri: progress.uri, step: progress.step + 1, text });
    }
    this.end();
    this.status.tell('That was the last phrase. For more, say "what can I say".');
    void finishLesson(this.context);
  }

  private show(progress: Progress, help = ""): void {
    this.keep(progress);
    const { phrase, explanation } = STEPS[progress.step];
    const place = `Phrase ${progress.step + 1} of ${STEPS.length}. Say:`;
    this.status.update({ lesson: { progress: place, phrase, explanation, help } });
  }

  private end(): void {
    this.keep(undefined);
    this.status.update({ lesson: undefined });
  }

  private keep(progress: Progress | undefined): void {
    this.progress = progress;
    void this.context.workspaceState.update(KEPT, progress);
  }
}

function helpAfter({ text, outcome }: Heard, hasTextChanged: boolean): string {
  if (outcome === "proposed") {
    return 'Sayso is not sure. Say "yes" if it shows the right thing, or else say the phrase again.';
  }
  if (hasTextChanged) {
    return `Sayso heard “${text}”. Say "scratch that", and then the phrase again.`;
  }
  return outcome === "done" ? "Now say the phrase." : `Sayso heard “${text}”. Try again, in one breath.`;
}

async function setText(editor: vscode.TextEditor, text: string): Promise<void> {
  if (editor.document.getText() === text) {
    return;
  }
  const everything = new vscode.Range(0, 0, editor.document.lineCount, 0);
  await editor.edit((builder) => builder.replace(everything, text));
  const end = editor.document.positionAt(editor.document.getText().length);
  editor.selection = new vscode.Selection(end, end);
}
