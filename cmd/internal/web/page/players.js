// The players' names and avatars.

/** @import { Player } from "./state.js" */

export const avatars = ["fox", "octopus", "owl", "frog", "panda", "lion", "penguin", "robot"];

/**
 * @param {{strategy: string, avatar: string}[]} players
 * @returns {string[]} their avatars. Of those that are free, people get the first and computers the last.
 */
export function avatarsOf(players) {
  const free = avatars.filter((avatar) => !players.some((player) => player.avatar === avatar));
  return players.map(({ strategy, avatar }) => {
    if (avatars.includes(avatar)) return avatar;
    return (strategy ? free.pop() : free.shift()) ?? avatars[0];
  });
}

/**
 * @param {Player[]} players
 * @returns {string[]} the avatars that a record must name: none if they would get these anyway
 */
export function avatarsToRecord(players) {
  const chosen = avatarsOf(players);
  const usual = avatarsOf(players.map(({ strategy }) => ({ strategy, avatar: "" })));
  return String(chosen) === String(usual) ? [] : chosen;
}

/**
 * @param {Player[]} players
 * @param {string} strategy of a computer, which the server names, or "" for a person
 * @returns {Player[]} these and one more, whose name and avatar no other has
 */
export function withNewPlayer(players, strategy) {
  const names = players.map(({ name }) => name.trim().toLowerCase());
  let number = players.length + 1;
  while (names.includes(`player ${number}`)) number++;
  const newcomer = { name: strategy ? "" : `Player ${number}`, strategy, avatar: "" };
  newcomer.avatar = avatarsOf([...players, newcomer])[players.length];
  return [...players, newcomer];
}
