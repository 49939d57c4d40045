#!/usr/bin/env node
import { loadCommands } from './load-commands.js';

process.exitCode = await loadCommands().main(process.argv.slice(2));
