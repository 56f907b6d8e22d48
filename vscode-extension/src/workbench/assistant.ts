/** Writes prompts in VS Code's chat box, or in a terminal where a coding assistant runs. It sends none unasked. */
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { execute, type Handlers } from "../editor/commands";
import type { FocusReporter } from "../editor/focus";
import { assistantTerminals } from "./assistantTerminals";

const OPEN_CHAT = "workbench.action.chat.open";
const NOT_FOUND = "Sayso found no chat box, and no terminal in which an assistant is running.";
const LOOKS = 20;
const LOOK_EVERY_MS = 100;

export function assistant(focus: FocusReporter): Handlers {
  /** What is typed in the chat goes to whichever text box has the focus, so that is checked first, every time. */
  const destination = async () => {
    const control = await focus.update();
    if (control !== "assistant") {
      throw new Error(NOT_FOUND);
    }
    return focus.isInTerminal ? vscode.window.activeTerminal : undefined;
  };
  return {
    "assistant-open": async () => {
      const hadFocus = (await focus.update()) === "assistant";
      if (!hadFocus) {
        await open(focus);
      }
      return { hadFocus };
    },
    "assistant-type": async ({ erase, text }: { erase: number; text: string }) => {
      if (/\p{Cc}/u.test(text)) {
        throw new Error("A prompt cannot hold a line break or another control character.");
      }
      const terminal = await destination();
      if (terminal) {
        return terminal.sendText("\x7f".repeat(erase) + text, false);
      }
      await vscode.commands.executeCommand("cursorBottom");
      await vscode.commands.executeCommand("replacePreviousChar", { text, replaceCharCnt: erase });
    },
    "assistant-send": async () => {
      const terminal = await destination();
      await (terminal ? terminal.sendText("\r", false) : execute("workbench.action.chat.submit"));
      return "Sent.";
    },
  };
}

async function open(focus: FocusReporter): Promise<void> {
  const terminal = [...assistantTerminals].at(-1);
  if (terminal) {
    terminal.show();
    await execute("workbench.action.terminal.focus");
  } else if ((await vscode.commands.getCommands()).includes(OPEN_CHAT)) {
    await execute(OPEN_CHAT);
  }
  for (let look = 0; (await focus.update()) !== "assistant"; look++) {
    if (look === LOOKS) {
      throw new Error(NOT_FOUND);
    }
    await sleep(LOOK_EVERY_MS);
  }
}
