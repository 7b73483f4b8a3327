#!/usr/bin/env node
// Runs the binary from this system's optional dependency.

const { spawn } = require("node:child_process");

const system = `${process.platform}-${process.arch}`;

function findBinary() {
  try {
    return require.resolve(`botctl-${system}/botctl${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    console.error(`error: the package botctl-${system}, which holds the binary, is not installed`);
    console.error("help: install botctl on this system without --omit=optional. If there is no such package, build it with cargo");
    return process.exit(2);
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
/** @type {NodeJS.Signals[]} */
const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
for (const signal of signals) process.on(signal, () => child.kill(signal));

child.on("error", (error) => {
  console.error(`error: cannot start botctl: ${error.message}`);
  process.exit(2);
});
child.on("exit", (code, signal) => {
  if (!signal) process.exit(code);
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
