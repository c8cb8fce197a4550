// A look for an idle loop lasts for a fixed number of steps, and stored reels depend on when it ends. A shortcut that is taken
// within one must count the steps that it stands for.

export let stepsLeft: i32 = i32.MAX_VALUE;

export function allowSteps(count: i32): void {
  stepsLeft = count;
}

export function spendSteps(count: i32): void {
  stepsLeft -= count;
}
