// What yahtzee.js must do, in node and in a browser alike.

/** @type {(ok: boolean, what: unknown) => void} */
function check(ok, what) {
  if (!ok) throw new Error(`wrong: ${JSON.stringify(what)}`);
}

/**
 * @param {typeof import("../site/yahtzee.js")} library
 * @param {any[]} reference positions with the moves of the brute-force solver
 */
export async function checkLibrary({ advise, solve }, reference) {
  const answers = await Promise.all(reference.map((line) => advise(line)));
  for (const [i, { moves }] of reference.entries()) {
    const values = new Map(answers[i].moves.map(({ move, value }) => [move, value]));
    const agree = moves.every(({ move, value }) => Math.abs(values.get(move) - value) < 1e-8);
    check(agree && values.size === moves.length, answers[i]);
  }

  const stop = new AbortController();
  const dropped = solve({ rules: "yatzy", target: 300 }, { signal: stop.signal });
  setTimeout(() => stop.abort(new Error("enough")), 20);
  for (const [ask, cause] of [
    [() => dropped, "enough"],
    [() => advise({ dice: "11667" }), "not 7"],
    [() => advise({ dice: "11666", roll: NaN }), "NaN"],
    [() => advise({ roll: 0 }), "is missing"],
    [() => solve({ cards: "ones=3" }), "looks like a slip"],
    [() => solve("yatzy"), "is an object"],
    [() => solve({ vs: ["empty"], exact: true }), "memory"],
  ]) {
    const said = await ask().catch((error) => error.message);
    check(String(said).includes(cause), said);
  }

  const whole = await solve();
  check(Math.abs(whole.value - 254.5877287345) < 1e-9 && whole.kernel === "simd128", whole);
  const allSixes = await solve({ dice: [1, 1, 6, 6, 6], card: "open=chance,total=200,yahtzee=0", target: 230 });
  check(Math.abs(allSixes.value - (1 - (5 / 6) ** 3) ** 5) < 1e-12, allSixes);
  return `${answers.length} positions agree`;
}
