import * as vscode from "vscode";
import { isOnlyLevel, type Status, type Summary } from "./status";

const ICONS: Record<Summary["state"], string> = {
  off: "mute",
  loading: "loading~spin",
  asleep: "debug-pause",
  listening: "mic-filled",
  paused: "debug-pause",
  failed: "error",
  "check microphone": "warning",
};
const LONGEST = 80;

export function showStatusBar(status: Status): vscode.Disposable {
  const stateItem = vscode.window.createStatusBarItem("state", vscode.StatusBarAlignment.Left, -1);
  const heardItem = vscode.window.createStatusBarItem("heard", vscode.StatusBarAlignment.Left, -2);
  stateItem.name = "Sayso";
  heardItem.name = "Sayso: What Was Heard";
  heardItem.command = "sayso.showPanel";

  const render = () => {
    const { state, explanation } = status.summary;
    const { text, outcome, message } = status.heard;
    const troubled = state === "failed" || state === "check microphone";
    const mode = state === "listening" && explanation ? ` (${explanation})` : "";
    stateItem.text = `$(${ICONS[state]}) Sayso: ${state}${asText(mode)}`;
    stateItem.command = state === "failed" ? "sayso.listen" : "sayso.toggle";
    stateItem.tooltip = `${explanation} Click to ${state === "off" || state === "failed" ? "start" : "stop"} listening.`;
    stateItem.accessibilityInformation = { label: `Sayso: ${state}. ${explanation}`, role: "button" };
    stateItem.backgroundColor = troubled ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    stateItem.show();

    const words = text && (outcome === "partial" ? `${text}…` : `“${text}”${outcome === "ignored" ? " ignored" : ""}`);
    const news = troubled || state === "loading" ? explanation : [words, message].filter(Boolean).join(" — ");
    // While the user speaks the newest words matter most.
    const shortened = outcome === "partial" ? `…${news.slice(-LONGEST)}` : `${news.slice(0, LONGEST)}…`;
    heardItem.text = asText(news.length > LONGEST ? shortened : news);
    heardItem.tooltip = news;
    heardItem[news ? "show" : "hide"]();
  };
  render();
  return vscode.Disposable.from(
    stateItem,
    heardItem,
    status.onDidChange((change) => isOnlyLevel(change) || render()),
  );
}

/** `$(name)` would be drawn as an icon. */
function asText(text: string): string {
  return text.replace(/\s+/g, " ").replace(/\$\([\w~-]+\)/g, "\\$&");
}
