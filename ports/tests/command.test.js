// The package's command does what the native program does, on Linux and on Windows.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { describe, test } from "node:test";
import { assertSameFiles, command, eventually, folderWith, linux, native, root, windows } from "./support.js";

// Runs the commands in two copies of a folder, and compares the files.
function compare(port, sources, commands, outputs) {
  const [ours, theirs] = [folderWith(...sources), folderWith(...sources)];
  for (const words of commands) {
    port.run(ours, words);
    native.run(theirs, words);
  }
  assertSameFiles(ours, theirs, outputs);
  return ours;
}

const counter = " ORG $1000\nstart MOVEQ #41,D3\n ADDQ.L #1,D3\n SIMHALT\n END start\n";

const compilations = {
  iigs: ["--erase 0 --clip --demo demo.po", ["demo.po"]],
  gba: ["--save --clip-rows --demo demo.gba", ["out.h", "demo.gba"]],
  easy68k: ["--scale 2 --demo demo.S68", ["out.h", "demo.S68"]],
};

for (const [system, port] of Object.entries({ linux, windows })) {
  describe(system, { skip: !port && "WINDOWS_NODE is not set" }, () => {
    for (const [target, [options, more]] of Object.entries(compilations)) {
      test(`art for ${target} has the native program's bytes`, () => {
        const words = `compile -t ${target} ship.png slime.png --effort 2 -o out.s --json out.json --preview out.png ${options}`;
        compare(port, ["samples/ship.png", "samples/slime.png"], [words], ["out.s", "out.json", "out.png", ...more]);
      });
    }

    test("an SVG gives the native program's picture, for the same cost", () => {
      const [ours, theirs] = [port, native].map((program) => {
        const folder = folderWith("samples/lighthouse.svg");
        program.run(folder, "compile -t vectrex lighthouse.svg --effort 0 --json out.json");
        return JSON.parse(fs.readFileSync(`${folder}/out.json`)).routines[0];
      });
      assert.ok(ours.verified);
      assert.ok(
        Math.abs(ours.cycles / theirs.cycles - 1) < 0.03,
        `${ours.cycles} cycles, and natively ${theirs.cycles}`,
      );
    });

    test("a game in assembly is made, built, checked and left alone", () => {
      const steps = ["new g -t easy68k -l asm", "build g --effort 0"];
      const folder = compare(port, [], steps, ["g/build/g.S68", "g/build/g.sym"]);
      assert.match(
        String(port.run(folder, ["build", port.spell(`${folder}/g`), "-v", "--effort", "0"])),
        /^[^+]*unchanged/,
      );
      fs.appendFileSync(`${folder}/g/blitsmith.ini`, "typo\n");
      const { status, messages } = port.attempt(folder, "build g");
      assert.equal(status, 1);
      assert.match(messages, /blitsmith.ini:\d+: expected \[section\]/);
    });

    test("a guest opens its own files, under a path as the system writes it", () => {
      const [ours, theirs] = [port, native].map((program) => {
        const folder = folderWith("build/games/lander/lander.S68");
        fs.cpSync(`${root}/build/games/lander`, `${folder}/the game`, {
          recursive: true,
          filter: (name) => !name.endsWith("work"),
        });
        const words = ["--headless", "--input", program.spell(`${root}/games/lander/win.replay`), "--frames", "200"];
        program.run(folder, ["run", program.spell(`${folder}/the game/lander.S68`), ...words, "--screenshot", "é.png"]);
        return folder;
      });
      assertSameFiles(ours, theirs, ["é.png"]);
    });

    test("bytes pass through the standard streams unchanged", () => {
      const words = "compile -t iigs - --name ship --effort 0 --syntax binary -o -";
      const picture = fs.readFileSync(`${root}/samples/ship.png`);
      assert.deepEqual(port.run(root, words, picture), native.run(root, words, picture));
      const folder = folderWith();
      const doubler =
        " ORG $1000\nstart MOVEQ #4,D0\n TRAP #15\n ADD.L D1,D1\n MOVEQ #3,D0\n TRAP #15\n SIMHALT\n END start\n";
      fs.writeFileSync(`${folder}/double.X68`, doubler);
      assert.match(String(port.run(folder, "run double.X68 --headless", "21\n")), /42/);
    });

    test("the debugger takes its commands from standard input", () => {
      const folder = folderWith();
      fs.writeFileSync(`${folder}/a.X68`, counter);
      const commands = "step\nstep\nprint d3\nquit\n";
      const answers = String(port.run(folder, "debug a.X68 --headless", commands));
      assert.equal(answers, String(native.run(folder, "debug a.X68 --headless", commands)));
      assert.match(answers, /42/);
    });

    test("a refusal has the program's own message and status, and loses nothing", () => {
      const folder = folderWith("samples/ship.png");
      fs.writeFileSync(`${folder}/ship.h`, "mine");
      for (const [words, status, message] of [
        ["compile -t iigs none.png", 1, /none.png: cannot be read: No such file/],
        ["compile -t iigs ship.png -o nowhere/o.s", 1, /nowhere.o.s: cannot be written/],
        ["compile -t easy68k ship.png -o ship.s", 1, /ship.h: Blitsmith did not write this file/],
        [["compile", "-t", "iigs", "ship.png", "-o", port.spell(`${folder}/ship.png`)], 2, /is an input/],
        ["compile -t iigs ship.png --effort 0 --max-bytes 1", 3, /--max-bytes is 1/],
        [["run", port.spell(`${root}/build/games/hopper/hopper.gba`), "--headless", "--frames", "1"], 1, /emulator/],
      ]) {
        const outcome = port.attempt(folder, words);
        assert.match(outcome.messages, message);
        assert.equal(outcome.status, status);
      }
      assert.deepEqual(fs.readdirSync(folder).sort(), ["ship.h", "ship.png"]);
    });
  });
}

for (const target of ["iigs", "gba", "easy68k"]) {
  test(`a game in C for ${target} is built by the cross compiler on the path`, () => {
    const image = { iigs: "po", gba: "gba", easy68k: "S68" }[target];
    compare(linux, [], [`new g -t ${target}`, "build g --effort 0"], [`g/build/g.${image}`]);
  });
}

for (const game of fs.readdirSync(`${root}/games`)) {
  const manifest = `${root}/games/${game}/blitsmith.ini`;
  if (!fs.existsSync(manifest) || /^target = gba/m.test(fs.readFileSync(manifest, "utf8"))) continue;
  test(`the replay of ${game} ends on the same picture`, () => {
    const words = [
      "play",
      game,
      "--",
      "--headless",
      "--input",
      `${root}/games/${game}/win.replay`,
      "--screenshot",
      "end.png",
    ];
    compare(linux, [], [words], ["end.png"]);
  });
}

test("gdb's protocol is served on loopback", async (context) => {
  const folder = folderWith();
  fs.writeFileSync(`${folder}/a.X68`, counter);
  const child = spawn(command, ["run", "a.X68", "--headless", "--gdb", "0"], { cwd: folder });
  context.after(() => child.kill());
  let [messages, answers, port] = ["", ""];
  child.stderr.on("data", (text) => (messages += text));
  await eventually("a port", () => (port = /:(\d{4,5})\b/.exec(messages)?.[1]));
  const socket = net.connect(Number(port), "127.0.0.1");
  context.after(() => socket.destroy());
  await once(socket, "connect");
  socket.on("data", (text) => (answers += text));
  socket.write("$m1000,2#8c");
  await eventually("the first instruction", () => answers.includes("$7629#"));
});
