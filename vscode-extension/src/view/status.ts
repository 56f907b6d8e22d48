/** All that the status bar and the panel show, in one value. */
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Control } from "../editor/controls";
import * as protocol from "../protocol";

export interface Facts {
  turnedOn: boolean;
  windowFocused: boolean;
  server: protocol.State;
  /** Why Sayso could not start. */
  failure: string;
  /** The device's name, once it gives audio. */
  microphone: string;
  fault: string;
  level: number;
  control: Control;
  heard: protocol.Heard;
  list: protocol.List;
  history: protocol.HistoryEntry[];
  hints: string[];
  lesson?: { progress: string; phrase: string; explanation: string; help: string };
}

export interface Summary {
  state: protocol.State["state"] | "paused" | "check microphone";
  explanation: string;
}

export const BEFORE_ANY_SPEECH = {
  heard: { text: "", outcome: "done", message: "" },
  list: { kind: "", title: "", items: [] },
  history: [],
  hints: [],
} satisfies Partial<Facts>;

const CONTROL_NAMES: Partial<Record<Control, string>> = {
  commit: "commit message",
  search: "search box",
  find: "find box",
  files: "file picker",
  symbols: "symbol picker",
  "workspace symbols": "symbol picker",
  dialog: "dialog",
  other: "outside the editor",
};

export class Status {
  private readonly changed = new vscode.EventEmitter<Partial<Facts>>();
  readonly onDidChange = this.changed.event;

  current: Facts = {
    turnedOn: false,
    windowFocused: true,
    server: { state: "off", detail: "" },
    failure: "",
    microphone: "",
    fault: "",
    level: 0,
    control: "editor",
    ...BEFORE_ANY_SPEECH,
  };

  constructor(client: LanguageClient) {
    client.onNotification(protocol.heard, (heard) => this.update({ heard }));
    client.onNotification(protocol.list, (list) => this.update({ list }));
    client.onNotification(protocol.history, ({ entries }) => this.update({ history: entries }));
    client.onNotification(protocol.hints, ({ phrases }) => this.update({ hints: phrases }));
  }

  update(change: Partial<Facts>): void {
    this.current = { ...this.current, ...change };
    this.changed.fire(change);
  }

  tell(message: string): void {
    this.update({ heard: { text: "", outcome: "done", message } });
  }

  /** A question is not left standing once its proposals have lapsed. */
  get heard(): protocol.Heard {
    const { heard, list } = this.current;
    return heard.outcome === "proposed" && list.kind !== "proposals"
      ? { ...heard, message: "Nothing was changed." }
      : heard;
  }

  /** Nothing can be said while nobody listens. */
  get hints(): string[] {
    return ["listening", "asleep"].includes(this.summary.state) ? this.current.hints : [];
  }

  /** Says "listening" only when both the server and the microphone are ready, so that no speech is lost. */
  get summary(): Summary {
    const { turnedOn, windowFocused, server, failure, microphone, fault, control } = this.current;
    if (!turnedOn) {
      return { state: "off", explanation: "The microphone is closed." };
    }
    if (failure) {
      return { state: "failed", explanation: failure };
    }
    if (!windowFocused) {
      return { state: "paused", explanation: "Only the window that has the focus listens." };
    }
    if (server.state !== "asleep" && server.state !== "listening") {
      return { state: "loading", explanation: (server.state === "loading" && server.detail) || "Starting the server." };
    }
    if (fault) {
      return { state: "check microphone", explanation: fault };
    }
    if (!microphone) {
      return { state: "loading", explanation: "Opening the microphone." };
    }
    const mode = control === "editor" ? server.detail : (CONTROL_NAMES[control] ?? control);
    return { state: server.state, explanation: server.state === "asleep" ? 'Say "wake up".' : mode };
  }
}

/** The level changes fifty times a second, and only the meter cares. */
export function isOnlyLevel(change: Partial<Facts>): boolean {
  return Object.keys(change).join() === "level";
}
