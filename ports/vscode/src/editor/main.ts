// The extension's entry. It holds no rules of its own: errors, definitions and debugging come from the program.
import * as vscode from "vscode";
import { Adapter, Refusal } from "./adapter";
import { PictureCompiler } from "./compile";
import { registerHelp } from "./help";
import { Launcher } from "./launch";
import { Problems } from "./problems";
import { Commands, Library } from "./program";
import { ScreenPanel } from "./screen";
import { Sources } from "./sources";

export function activate(context: vscode.ExtensionContext): void {
  const library = new Library();
  const commands = new Commands();
  const sources = new Sources(library, (context.storageUri ?? context.globalStorageUri).fsPath);
  const screen = new ScreenPanel(context.extensionUri);
  const launcher = new Launcher(sources, library, commands);
  const compiler = new PictureCompiler(sources, library, commands, context.workspaceState);
  context.subscriptions.push(
    library,
    commands,
    screen,
    new Problems(sources, commands.output),
    ...registerHelp(sources),
    vscode.commands.registerCommand("blitsmith.compilePicture", (picture?: vscode.Uri) => compiler.compile(picture)),
    vscode.commands.registerCommand("blitsmith.showScreen", () => screen.reveal()),
    vscode.debug.registerDebugConfigurationProvider("blitsmith", launcher),
    vscode.debug.registerDebugAdapterDescriptorFactory("blitsmith", {
      async createDebugAdapterDescriptor(session) {
        const launch = await launcher.prepare(session);
        const adapter = launch ? new Adapter(session, launch, screen) : new Refusal();
        // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- any dispose() will do
        return new vscode.DebugAdapterInlineImplementation(adapter);
      },
    }),
  );
}
