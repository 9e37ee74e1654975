// What Go sends; package board documents each field. Every score is Sente's.

/** @typedef {'sente' | 'gote'} Side */

/**
 * @typedef {object} Frame A position, with the move that led to it.
 * @property {string} sfen
 * @property {string} [move]
 * @property {string} [name]
 * @property {boolean} [check]
 * @property {string} [barred]
 * @property {string} [result]
 * @property {string} [termination]
 * @property {string} [illegal]
 */

/** @typedef {{result: string, termination: string}} Ending */

/**
 * @typedef {object} Notes What is said of a move; package record documents each field.
 * @property {string} [mark] such as "?!"
 * @property {number[]} [glyphs]
 * @property {string} [before]
 * @property {string} [comment]
 * @property {string} [after]
 * @property {{mark?: string, comment?: string}} [review] with further fields that only the server reads
 * @property {Ending} [ending] one that the rules do not show, such as a resignation
 */

/** @typedef {{start: string, frames: Frame[]}} Line */

/**
 * @typedef {object} GameFacts
 * @property {number} index
 * @property {number} plies
 * @property {string} result
 * @property {string} termination
 */

/** @typedef {Line & GameFacts & {random_plies: number, scores: (number | null)[]}} Game */

/**
 * @typedef {object} Row A move of the opening tree.
 * @property {Frame} frame
 * @property {number} games
 * @property {number} distinct
 * @property {number} [random]
 * @property {number} [sente]
 * @property {number} [gote]
 * @property {number} [draws]
 * @property {number} [unfinished]
 * @property {[number, number, number]} score
 * @property {boolean} [vague]
 * @property {number} [engine]
 * @property {number} [minimax]
 */

/** @typedef {{games: number, rows: Row[]}} Table */

export {};
