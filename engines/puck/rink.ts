// The rink's measurements, with x to the right and y downward. This file is both AssemblyScript and TypeScript.

/** The galaxy is square, and its top and bottom edges are the ends of the rink. */
export const GALAXY = 100000;
export const CENTRE = 50000;
export const LEFT_BOARDS = 16667;
export const RIGHT_BOARDS = 83333;

/** The Klingons defend the top goal, and the Orions the bottom one. */
export const KLINGON_BLUE_LINE = 33333;
export const ORION_BLUE_LINE = 66667;
export const LEFT_POST = 40000;
export const RIGHT_POST = 60000;
export const TOP_GOAL_BACK = 5000;
export const TOP_GOAL_LINE = 10000;
export const BOTTOM_GOAL_LINE = 90000;
export const BOTTOM_GOAL_BACK = 95000;
