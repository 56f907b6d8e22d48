/** The walkthrough's ten phrases, practised in an untitled file. A step is passed by its effect, whatever the words. */
import * as vscode from "vscode";
import { isOnlyLevel, type Status } from "./status";
import { completeStep } from "./walkthrough";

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

export class Lesson {
  private practice?: vscode.TextDocument;
  private step = 0;

  constructor(private readonly status: Status) {
    status.onDidChange((change) => {
      if (!isOnlyLevel(change) && status.current.heard.outcome !== "partial") {
        this.check();
      }
    });
    vscode.workspace.onDidCloseTextDocument((document) => document === this.practice && this.end());
  }

  async start(): Promise<void> {
    this.practice = await vscode.workspace.openTextDocument({ language: "python" });
    await vscode.window.showTextDocument(this.practice);
    this.show(0);
  }

  private check(): void {
    const editor = vscode.window.activeTextEditor;
    if (!editor || editor.document !== this.practice || !STEPS[this.step].passed(editor, this.status)) {
      return;
    }
    if (this.step + 1 < STEPS.length) {
      return this.show(this.step + 1);
    }
    this.end();
    this.status.tell('That was the last phrase. For more, say "what can I say".');
    completeStep("lessonFinished");
  }

  private show(step: number): void {
    this.step = step;
    const { phrase, explanation } = STEPS[step];
    this.status.update({ lesson: { progress: `Phrase ${step + 1} of ${STEPS.length}. Say:`, phrase, explanation } });
  }

  private end(): void {
    this.practice = undefined;
    this.status.update({ lesson: undefined });
  }
}
