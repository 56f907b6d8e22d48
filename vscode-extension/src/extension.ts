import * as vscode from "vscode";
import { assistant } from "./workbench/assistant";
import { watchForAssistants } from "./workbench/assistantTerminals";
import { boxes } from "./workbench/boxes";
import { files } from "./workbench/files";
import { git } from "./workbench/git";
import { notebooks } from "./workbench/notebooks";
import { offers } from "./workbench/offers";
import { reportOutput, terminal } from "./workbench/terminal";
import { carryOutCommands, execute } from "./editor/commands";
import { editorControl } from "./editor/control";
import { debugging, reportDebugger } from "./editor/debugging";
import { applyEdits } from "./editor/edits";
import { FocusReporter } from "./editor/focus";
import { shareWorkspace } from "./editor/workspace";
import { sentenceOf, withoutLinks } from "./errors";
import { Listening } from "./listening";
import { obeyPedal } from "./pedal";
import { calibrate, deleteProfile } from "./processes/calibration";
import { Installation } from "./processes/installation";
import { chooseMicrophone, Microphone } from "./processes/microphone";
import { Server } from "./processes/server";
import * as protocol from "./protocol";
import { Lesson } from "./view/lesson";
import { Marks } from "./view/marks";
import { Panel } from "./view/panel";
import { Status } from "./view/status";
import { showStatusBar } from "./view/statusBar";
import { completeStep, openWalkthrough, openWalkthroughOnce } from "./view/walkthrough";

/** Starts no process: a window in which Sayso is never turned on costs nothing. */
export function activate(context: vscode.ExtensionContext): Pick<Status, "onDidChange"> {
  const log = vscode.window.createOutputChannel("Sayso", { log: true });
  const installation = new Installation(context, log);
  const server = new Server(installation, log);
  const microphone = new Microphone(log);
  const status = new Status(server.client);
  const panel = new Panel(context.extensionUri, status);
  const lesson = new Lesson(context, status);
  const focus = new FocusReporter(server, status);
  const listening = new Listening(context.globalStorageUri, installation, server, microphone, status);

  applyEdits(server, focus);
  shareWorkspace(server);
  reportDebugger(server);
  reportOutput(server);
  watchForAssistants();
  const workbench = { ...assistant(focus), ...boxes(focus), ...files, ...git, ...notebooks, ...offers, ...terminal };
  carryOutCommands(server, focus, {
    ...editorControl,
    ...debugging,
    ...workbench,
    ...panel.commands,
    ...lesson.commands,
  });

  const listen = async () => {
    // A click on the status bar or the panel takes the focus from the file.
    if (vscode.window.activeTextEditor && (await focus.update()) === "other") {
      await execute("workbench.action.focusActiveEditorGroup");
    }
    await Promise.all([panel.show(), listening.turn(true)]);
  };
  const say = async (given?: string) => {
    const text = given ?? (await vscode.window.showInputBox({ prompt: "Type a phrase as you would say it." }));
    if (text) {
      const client = await server.start();
      await focus.look();
      const answer = await client.sendRequest(protocol.say, { text });
      if (answer.outcome === "asleep") {
        status.update({ heard: { text, outcome: "failed", message: 'Sayso is asleep. Say or type "wake up" first.' } });
      }
      return answer;
    }
  };
  const commands: Record<string, (argument?: string) => unknown> = {
    listen,
    stop: () => listening.turn(false),
    toggle: () => (listening.turnedOn ? listening.turn(false) : listen()),
    say,
    through: (command) => command && execute(command),
    chooseMicrophone: async () => chooseMicrophone(await installation.program()),
    calibrate: () => listening.standAside(calibrate),
    deleteProfile: async () => {
      const question = "Delete your calibration and the names that you have taught Sayso?";
      if ((await vscode.window.showQuickPick(["Keep them", "Delete them"], { title: question })) === "Delete them") {
        await listening.standAside(deleteProfile);
      }
    },
    practise: () => lesson.start().then(listen),
    showPanel: () => panel.show(),
    hidePanel: () => panel.hide(),
    showLog: () => log.show(true),
    getStarted: () => openWalkthrough(context),
  };

  context.subscriptions.push(
    microphone,
    server,
    showStatusBar(status),
    new Marks(server),
    obeyPedal(),
    vscode.window.registerWebviewViewProvider("sayso.panel", panel),
    status.onDidChange(({ server, turnedOn }) => {
      if (turnedOn !== undefined) {
        void vscode.commands.executeCommand("setContext", "sayso.turnedOn", turnedOn);
      }
      if (server?.state === "listening") {
        completeStep("hasListened");
      }
    }),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`sayso.${name}`, async (argument?: string) => {
        try {
          return await run(argument);
        } catch (error) {
          void vscode.window.showErrorMessage(`Sayso: ${withoutLinks(sentenceOf(error))}`);
        }
      }),
    ),
  );
  void listening.update();
  void openWalkthroughOnce(context);
  return { onDidChange: status.onDidChange };
}
