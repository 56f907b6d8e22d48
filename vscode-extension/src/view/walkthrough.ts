/** Opens the walkthrough of package.json, and ticks off its steps. */
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";

const OFFERED = "walkthroughOffered";

export async function openWalkthrough({ extension }: vscode.ExtensionContext): Promise<void> {
  const id = `${extension.id}#start`;
  // VS Code registers walkthroughs late, and until then opens its own instead. Only a step's command fails meanwhile.
  for (let tries = 0; tries < 50; tries++) {
    try {
      await vscode.commands.executeCommand("welcome.markStepIncomplete", `${id}#practise`);
      break;
    } catch {
      await setTimeout(200);
    }
  }
  await vscode.commands.executeCommand("workbench.action.openWalkthrough", id);
}

/** VS Code does this itself only for an extension that was installed in the window, not from the command line. */
export async function openWalkthroughOnce(context: vscode.ExtensionContext): Promise<void> {
  const isWelcome = vscode.workspace.getConfiguration("workbench.welcomePage.walkthroughs").get("openOnInstall");
  if (isWelcome && !context.globalState.get(OFFERED)) {
    await context.globalState.update(OFFERED, true);
    await openWalkthrough(context);
  }
}

export function completeStep(step: "microphoneChosen" | "hasListened" | "lessonFinished"): void {
  void vscode.commands.executeCommand("setContext", `sayso.${step}`, true);
}
