// A table that sorts by any column and shows a long list a part at a time.
/** @import {Child} from "./dom.js" */
import { classes, div, fill, html } from "./dom.js";
import { grouped, say } from "./language.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {Child} title
 * @property {(row: Row) => Child | Child[]} cell
 * @property {(row: Row) => number | string | null | undefined} [sortBy]
 * @property {boolean} [rising] Whether the first click sorts upward.
 * @property {string} [className]
 */

const LONGEST_PART = 500;

/**
 * Missing values come last in either direction.
 * @template Row
 * @param {Row[]} rows
 * @param {NonNullable<Column<Row>["sortBy"]>} key
 * @param {boolean} rising
 */
function sortedRows(rows, key, rising) {
  return [...rows].sort((first, second) => {
    const [a, b] = [key(first), key(second)];
    if (a == null || b == null) {
      return Number(a == null) - Number(b == null);
    }
    const order =
      typeof a === "string" ? a.localeCompare(String(b), "en", { numeric: true }) : a - Number(b);
    return rising ? order : -order;
  });
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {number} firstPart How many rows to show until more are asked for.
 */
export function dataTable(columns, rows, firstPart) {
  const body = html("tbody");
  const more = html("button", { class: "more", click: showMore });
  const headings = columns.map(heading);
  let limit = firstPart;
  let order = (/** @type {Row[]} */ unsorted) => unsorted;

  /**
   * @param {Column<Row>} column
   * @returns {HTMLElement}
   */
  function heading(column) {
    const { title, sortBy, className } = column;
    const button = sortBy && html("button", { click: () => sort(cell, column, sortBy) }, title);
    const cell = html("th", { scope: "col", class: className }, button ?? title);
    return cell;
  }

  /**
   * @param {HTMLElement} cell
   * @param {Column<Row>} column
   * @param {NonNullable<Column<Row>["sortBy"]>} key
   */
  function sort(cell, column, key) {
    const before = cell.getAttribute("aria-sort");
    const rising = before ? before === "descending" : Boolean(column.rising);
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    cell.setAttribute("aria-sort", rising ? "ascending" : "descending");
    order = (unsorted) => sortedRows(unsorted, key, rising);
    draw();
  }

  function showMore() {
    limit += LONGEST_PART;
    draw();
  }

  function draw() {
    const cells = (/** @type {Row} */ row) =>
      columns.map((column) => html("td", { class: column.className }, column.cell(row)));
    const shown = order(rows).slice(0, limit);
    const none = html("td", { colspan: columns.length, class: "muted" }, say("nothing"));
    fill(
      body,
      shown.map((row) => html("tr", {}, cells(row))),
      !rows.length && html("tr", {}, none),
    );
    more.hidden = rows.length <= limit;
    fill(more, say("showMore", grouped(shown.length), grouped(rows.length)));
  }

  draw();
  const table = html("table", {}, html("thead", {}, html("tr", {}, headings)), body);
  return {
    node: div(classes("panel", "data-table"), div("scroller", table), more),
    setRows(/** @type {Row[]} */ others) {
      rows = others;
      draw();
    },
  };
}
