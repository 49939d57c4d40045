import type { CommandModule } from './command.js';

/** In the order that help lists them. Only the command that runs is loaded. */
export const COMMANDS: Readonly<Record<string, () => Promise<CommandModule>>> = {
  // Compile
  // Predict
  // Act on a real cluster
  // About podwright
};
