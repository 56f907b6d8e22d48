/** Any palette command by its title. */
import * as vscode from "vscode";
import { execute } from "./commands";

interface KeybindingsSchema {
  definitions: { commandNames: { enum: string[]; enumDescriptions: (string | null)[] } };
}

/** Runs the command only if exactly one has this title. The palette's first fuzzy match could be anything. */
export async function runByTitle(title: string): Promise<string | undefined> {
  for (const names of [await titles(), await namesInIds()]) {
    const [id, ...others] = new Set(names.filter(([, name]) => plain(name) === plain(title)).map(([id]) => id));
    if (id && !others.length) {
      await execute(id);
      return undefined;
    }
  }
  await execute("workbench.action.quickOpen", `>${title}`);
  return `No single command is called "${title}". The palette shows the nearest.`;
}

/** No API lists the built-in commands' titles, but the schema for keybindings.json has them. */
async function titles(): Promise<[id: string, title: string][]> {
  const content = await vscode.workspace.fs.readFile(vscode.Uri.parse("vscode://schemas/keybindings"));
  const names = (JSON.parse(Buffer.from(content).toString()) as KeybindingsSchema).definitions.commandNames;
  const contributed = vscode.extensions.all.flatMap(({ packageJSON }) => {
    const { contributes } = packageJSON as { contributes?: { commands?: Contribution[] } };
    return [contributes?.commands ?? []].flat();
  });
  return [
    ...names.enum.map((id, index): [string, string] => [id, names.enumDescriptions[index] ?? ""]),
    ...contributed.map(({ command, category, title }): [string, string] => [command, text(category) + text(title)]),
  ].filter(([id]) => !id.startsWith("-"));
}

/** The text editor's commands have no title there, but `editor.action.toggleWordWrap` spells its own. */
async function namesInIds(): Promise<[id: string, name: string][]> {
  const ids = await vscode.commands.getCommands(true);
  return ids.map((id) => [id, /^(?:editor|editor\.action|workbench\.action)\.(\w+)$/.exec(id)?.[1] ?? id]);
}

type Localized = string | { value: string } | undefined;
type Contribution = { command: string; category: Localized; title: Localized };

function text(localized: Localized): string {
  return typeof localized === "object" ? localized.value : (localized ?? "");
}

function plain(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
