// Runs the everyday commands in the current, empty folder, and saves the bytecode that they needed.
import { loadCommands } from '../dist/load-commands.js';

const { main, saveBytecode } = loadCommands();
for (const line of ['init', 'generate score.yaml', 'generate', 'check manifests.yaml']) await main(line.split(' '));
saveBytecode();
