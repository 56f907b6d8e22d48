/** The messages of docs/protocol.md. */
import { NotificationType, type Range, RequestType, type TextEdit } from "vscode-languageclient/node";

export const FEATURES = ["edit", "display", "command", "clipboard", "files", "marks", "cursors"];

export interface Focus {
  uri: string | null;
  selection?: Range;
  otherSelections?: Range[];
  visible?: Range;
  lineBreak?: string;
  readOnly?: boolean;
  clicked?: boolean;
  control?: string;
}

export interface Context {
  windowFocused?: boolean;
  debugger?: "off" | "running" | "paused";
  trusted?: boolean;
}

export interface Edit {
  uri: string;
  version: number;
  edits: TextEdit[];
  selection: Range;
  otherSelections: Range[];
  merge: boolean;
}

export interface State {
  state: "off" | "loading" | "asleep" | "listening" | "failed";
  detail: string;
}

export interface Heard {
  text: string;
  outcome: "partial" | "done" | "proposed" | "ignored" | "failed";
  message: string;
}

export interface List {
  kind: string;
  title: string;
  items: { label: string; detail: string }[];
  chosen?: number;
  reveal?: boolean;
  inText?: boolean;
}

export interface Marks {
  uri: string | null;
  version?: number;
  labels: Range[];
  preview: TextEdit[];
  areChoices: boolean;
}

export interface HistoryEntry {
  text: string;
  undone: boolean;
}

export interface CommandResult {
  message?: string;
  error?: string;
  changes?: Record<string, TextEdit[]>;
  items?: { label: string; detail?: string; uris?: string[]; staged?: boolean; unsaved?: boolean }[];
  draft?: string;
  typed?: string;
  hadFocus?: boolean;
  exists?: boolean;
  unsaved?: boolean;
}

export interface Output {
  text: string;
  folder?: string;
  exitCode?: number;
  tests: boolean;
}

export const focus = new NotificationType<Focus>("sayso/focus");
export const context = new NotificationType<Context>("sayso/context");
export const output = new NotificationType<Output>("sayso/output");
export const audio = new NotificationType<{ pcm: string }>("sayso/audio");
export const listen = new RequestType<{ on: boolean; asleep?: boolean }, unknown, void>("sayso/listen");
export const say = new RequestType<{ text: string }, { outcome: Heard["outcome"] | "asleep"; message: string }, void>(
  "sayso/say",
);

export const state = new NotificationType<State>("sayso/state");
export const heard = new NotificationType<Heard>("sayso/heard");
export const list = new NotificationType<List>("sayso/list");
export const history = new NotificationType<{ entries: HistoryEntry[] }>("sayso/history");
export const marks = new NotificationType<Marks>("sayso/marks");
export const hints = new NotificationType<{ phrases: string[] }>("sayso/hints");

export const edit = new RequestType<Edit, { applied: boolean }, void>("sayso/edit");
export const command = new RequestType<{ name: string; arguments: object }, CommandResult, void>("sayso/command");
export const clipboard = new RequestType<{ text?: string }, { text: string }, void>("sayso/clipboard");
export const findFiles = new RequestType<{ limit: number }, { uris: string[] }, void>("sayso/findFiles");
export const readFiles = new RequestType<{ uris: string[] }, { texts: (string | null)[] }, void>("sayso/readFiles");
