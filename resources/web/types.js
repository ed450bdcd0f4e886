// What `navicomputer/outputs/web/wire.py` sends. No browser loads this file.

/**
 * @typedef {{label: string, value: string}} Fact
 * @typedef {{headings: string[], rows: string[][]}} Listed
 * @typedef {[number, number]} Point
 * @typedef {[heading: string, description: string]} Dossier
 * @typedef {{name: string, good: boolean, outline: Point[], count: number}} Glyph
 * @typedef {{sides: number, colour: string, name: string}} Die
 * @typedef {{who: string, label: string, dice: Die[], written: string, added: Glyph[], symbols: Glyph[], order: string}} Called
 * @typedef {{who: string, label: string, total: ?number, symbols: Glyph[], entered: boolean}} Result
 * @typedef {{label: string, prices: Glyph[], bought: number, keys: string[], affordable: boolean[]}} Purchase
 * @typedef {{question: string, options: string[], voters: string[][]}} Decision
 * @typedef {{label: string, value: number, most: number, low: boolean}} Gauge
 * @typedef {{name: string, title: string, about: string, usual: boolean | number | string, choices: string[]}} Option
 * @typedef {{text: ?string, caller: string, from_player: boolean, waiting: boolean}} Letter
 */

/**
 * @typedef {object} Prompt
 * @property {string} request
 * @property {string[]} audience
 * @property {?Called} called
 * @property {?Result} result
 * @property {?Decision} decision
 * @property {Glyph[]} share
 * @property {Purchase[]} purchases
 * @property {string[]} picked
 * @property {?{label: string, done: number, of: number}} progress
 */

/**
 * @typedef {object} Pad
 * @property {string} name
 * @property {?string} station
 * @property {string[]} works
 * @property {string[]} log
 * @property {Letter[]} letters
 * @property {?Listed} jobs
 * @property {{label: string, effect: string, takes: string}[]} damage
 * @property {Option[]} options
 * @property {?{position: number, name: string, address: string, page: Dossier, time: string}} picked
 * @property {string[]} proposals
 * @property {boolean} holds_call
 */

/**
 * @typedef {object} Ship
 * @property {string} name
 * @property {string} model
 * @property {{label: string, condition: string}[]} systems
 * @property {Gauge[]} gauges
 * @property {Fact[]} facts
 * @property {Fact[]} crew
 * @property {number} credits
 * @property {number} debt
 */

/**
 * @typedef {object} View
 * @property {string} phase
 * @property {string} place
 * @property {string} address
 * @property {?Point} position
 * @property {?Dossier} page
 * @property {?string} picture
 * @property {string} date
 * @property {?number} countdown
 * @property {boolean} armed
 * @property {string} hindrance
 * @property {Ship} ship
 * @property {?{destination: string, summary: string, time: string, overdue: boolean, flown: ?number, points: Point[]}} course
 * @property {?{name: string, line: string, grave: boolean}} alert
 * @property {?{text: string, caller: string, face: ?string}} call
 * @property {?string} message
 * @property {{name: string, position: ?Point, near: string}[]} contacts
 * @property {{name: string, left: string}[]} deadlines
 * @property {string[]} log
 * @property {Fact[]} odds
 * @property {?Listed} routes
 * @property {?Listed} board
 * @property {?Prompt} prompt
 * @property {?Pad} pad
 */

/**
 * @typedef {object} Page
 * @property {{colours: Record<string, string>, calm: boolean}} style
 * @property {?string} seat
 * @property {?{name: string, tag: string}} asking
 * @property {?string} map
 * @property {?View} view Null in a black-out.
 */

/**
 * @typedef {object} Chart
 * @property {string[]} names
 * @property {number[]} xs
 * @property {number[]} ys
 * @property {number[][]} lanes
 * @property {boolean[]} major
 * @property {{colour: string, squares: Point[]}[]} territories
 */

export {};
