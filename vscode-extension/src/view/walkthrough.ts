/** Opens the walkthrough of package.json, and ticks off its steps. */
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";

const OFFERED = "walkthroughOffered";
const FINISHED = "lessonFinished";

export async function openWalkthrough({ extension, globalState }: vscode.ExtensionContext): Promise<void> {
  const id = `${extension.id}#start`;
  const leaveAsItIs = globalState.get(FINISHED) ? "welcome.markStepComplete" : "welcome.markStepIncomplete";
  // VS Code registers walkthroughs late, and until then opens its own instead. Only a step's command fails meanwhile.
  for (let tries = 0; tries < 50; tries++) {
    try {
      await vscode.commands.executeCommand(leaveAsItIs, `${id}#practise`);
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

export async function finishLesson({ globalState }: vscode.ExtensionContext): Promise<void> {
  completeStep(FINISHED);
  await globalState.update(FINISHED, true);
}

export function completeStep(step: "microphoneChosen" | "hasListened" | "lessonFinished"): void {
  void vscode.commands.executeCommand("setContext", `sayso.${step}`, true);
}
