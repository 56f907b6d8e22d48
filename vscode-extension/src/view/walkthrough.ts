/** Opens the walkthrough of package.json, and ticks off its steps. */
import * as vscode from "vscode";

const OFFERED = "walkthroughOffered";

export async function openWalkthrough({ extension }: vscode.ExtensionContext): Promise<void> {
  // The first call makes VS Code read the extensions' walkthroughs, too late for itself to show one.
  for (let call = 0; call < 2; call++) {
    await vscode.commands.executeCommand("workbench.action.openWalkthrough", `${extension.id}#start`);
  }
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
