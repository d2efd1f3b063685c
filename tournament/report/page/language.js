import { RESULT_WORDS } from "./result_words.js";
import { VIEWER_WORDS } from "./viewer_words.js";

const WORDS = { ...RESULT_WORDS, ...VIEWER_WORDS };

export function isChinese() {
  return document.documentElement.lang === "zh-Hans";
}

/**
 * The phrase in the page's language, with {0}, {1}, ... filled in. An unknown key stands for itself,
 * since some come from the data.
 * @param {string} key
 * @param {...(string | number)} values
 */
export function say(key, ...values) {
  const phrase = Object.hasOwn(WORDS, key) ? WORDS[key][isChinese() ? 1 : 0] : key;
  return phrase.replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/** @typedef {number | null | undefined} Figure */

export const MISSING = "–";

/** @param {number} value */
export function grouped(value) {
  return value.toLocaleString("en-US");
}

/** @param {Figure} value */
export function fixed(value, digits = 0) {
  return value == null ? MISSING : value.toFixed(digits).replace(/^-(?=[0.]*$)/, "");
}

/** @param {Figure} value */
export function signed(value, digits = 0) {
  const text = fixed(value, digits);
  return Number(text) > 0 ? `+${text}` : text;
}

/** @param {Figure} value */
export function percent(value, digits = 1) {
  return value == null ? MISSING : `${fixed(100 * value, digits)}%`;
}

/** @param {Figure} halfWidth */
export function margin(halfWidth, digits = 0) {
  return halfWidth == null ? "" : `±${fixed(halfWidth, digits)}`;
}

/**
 * In UTC, so that every reader sees the same.
 * @param {string} iso
 */
export function moment(iso) {
  const time = new Date(iso);
  return isNaN(time.getTime()) ? iso : `${time.toISOString().slice(0, 16).replace("T", " ")} UTC`;
}
