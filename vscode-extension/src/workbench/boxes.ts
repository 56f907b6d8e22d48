/** Text and keys for pickers, search boxes and lists. */
import { execute, type Handlers, repeated } from "../editor/commands";
import type { Control } from "../editor/controls";
import type { FocusReporter } from "../editor/focus";
import { pressInTerminal } from "./terminal";

type Commands = Record<string, string | undefined>;

const PREFIXES: Commands = { palette: ">", files: "", symbols: "@", "workspace symbols": "#" };
const IN_PICKER: Commands = {
  down: "quickInput.next",
  up: "quickInput.previous",
  home: "quickInput.first",
  end: "quickInput.last",
  pagedown: "quickInput.pageNext",
  pageup: "quickInput.pagePrevious",
  enter: "quickInput.accept",
};
const KEYS: Partial<Record<Control, Commands>> = {
  list: {
    down: "list.focusDown",
    up: "list.focusUp",
    left: "list.collapse",
    right: "list.expand",
    home: "list.focusFirst",
    end: "list.focusLast",
    pagedown: "list.focusPageDown",
    pageup: "list.focusPageUp",
    enter: "list.select",
  },
  search: stepping("search.action.focusNextSearchResult", "search.action.focusPreviousSearchResult"),
  find: stepping("editor.action.nextMatchFindAction", "editor.action.previousMatchFindAction"),
};
const CLOSING = [
  "workbench.action.closeQuickOpen",
  "closeFindWidget",
  "cancelRenameInput",
  "hideSuggestWidget",
  "closeReferenceSearch",
  "editor.action.inlineSuggest.hide",
  "editor.action.hideHover",
  "notifications.hideToasts",
  "workbench.action.focusActiveEditorGroup",
];

export function boxes(focus: FocusReporter): Handlers {
  return {
    filter,
    "focus-search": repeated("workbench.action.findInFiles"),
    "focus-explorer": repeated("workbench.files.action.focusFilesExplorer"),
    "next-result": repeated("search.action.focusNextSearchResult"),
    "previous-result": repeated("search.action.focusPreviousSearchResult"),
    cancel: async () => {
      for (const command of CLOSING) {
        await execute(command);
      }
    },
    press: async ({ chord, count }: { chord: string; count: number }) => {
      const control = await focus.update();
      if (control === "terminal") {
        return pressInTerminal(chord, count);
      }
      const command = (control === "picker" || control in PREFIXES ? IN_PICKER : KEYS[control])?.[chord];
      if (!command) {
        throw new Error(`VS Code takes no key "${chord}" here.`);
      }
      return repeated(command)({ count } as never);
    },
  };
}

async function filter({ box, text }: { box: string; text: string }): Promise<void> {
  if (box === "search") {
    return execute("workbench.action.findInFiles", { query: text, isRegex: false, triggerSearch: true });
  }
  if (box === "find") {
    return execute("editor.actions.findWithArgs", { searchString: text, isRegex: false });
  }
  // An open picker would keep its old text.
  await execute("workbench.action.closeQuickOpen");
  // A leading space keeps a file's name from being read as another picker's prefix.
  return execute("workbench.action.quickOpen", (PREFIXES[box] || " ") + text);
}

function stepping(next: string, previous: string): Commands {
  return { down: next, enter: next, up: previous };
}
