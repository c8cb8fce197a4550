// Joins DOS to the PC. The routines here are the part of DOS that is 8086 code: they reach the keyboard and the screen
// through the BIOS's vectors, so a program that hooks those sees DOS's calls too.

import { abort, callFunction, INTERRUPTS, LAST_CHARACTER_CALL } from '../../engines/dos/calls/interrupts';
import { answer } from '../../engines/dos/calls/kinds';
import { multiplexCall } from '../../engines/dos/calls/multiplex';
import type { Clock, Computer, Ending } from '../../engines/dos/computer';
import { NO_KEY } from '../../engines/dos/console';
import { type Call, Dos } from '../../engines/dos/dos';
import type { HostFolder } from '../../engines/dos/host-files';
import { DATA, inData } from '../../engines/dos/layout';
import { type FirstCommand, SHELL_VECTOR, Shell } from '../../engines/dos/shell';
import { writeTables } from '../../engines/dos/tables';
import type { Bios } from '../../hardware/pc/bios/bios';
import { EMS_DEVICE } from '../../hardware/pc/bios/ems';
import { type Firmware, INT_BYTES, OPCODE, type Service } from '../../hardware/pc/bios/firmware';
import { type KeptCall, TO_A_SERVICE } from '../../hardware/pc/bios/kept-calls';
import { Flag, ServiceCall } from '../../hardware/pc/x86/kernel/terms';
import { Stop } from '../../hardware/rig/contract/stop';
import { AnsiDriver, newAnsiState } from './ansi-driver';
import { CLOCKS_A_CHARACTER, keptPollOf, keptWriteOf, mayBeKeptWrite } from './kept-calls';
import { fromDos, toDos } from './text';

const VIDEO_VECTOR = 0x10;
const KEYBOARD_VECTOR = 0x16;
const CTRL_BREAK_VECTOR = 0x1b;
const DOS_VECTOR = 0x21;
const CTRL_C_VECTOR = 0x23;
const IDLE_VECTOR = 0x28;
const FAST_OUTPUT_VECTOR = 0x29;
const COMMAND_VECTOR = 0x2e;
const MULTIPLEX_VECTOR = 0x2f;
/** XMS's number on INT 2Fh. */
const XMS = 0x43;
/** The functions of INT 16h and INT 10h that DOS calls. */
const GET_KEYSTROKE = 0x10;
const CHECK_KEYSTROKE = 0x11;
const TELETYPE = 0x0e;
const CPM_ENTRY: number = 4 * 0x30;
const LAST_CPM_FUNCTION = 0x24;
const IN_DOS: number = inData(DATA.inDos);
const BOOT_STACK = 0x0700;
/** From INT 21h to a poll's last service: STI and a service, PUSH, MOV and INT, the BIOS's three, a service, POP and a service. */
const TO_THE_END_OF_A_POLL = 11;
const SPACE = 0x20;

export class DosOnPc implements Computer {
  readonly registers: Firmware['registers'];
  readonly memory: Firmware['memory'];
  readonly clock: Clock;
  readonly drivers: readonly string[];
  readonly dos: Dos;
  readonly shell: Shell;
  /**
   * `unshown` is text that has yet to go through a hooked INT 29h or INT 10h. `breakSp` is SP before INT 23h, to tell
   * whether the handler returned with RETF and left its flags on the stack.
   */
  readonly state = { ending: 'return' as Ending | 'off', unshown: '', breakSp: 0, ansi: newAnsiState() };
  private readonly firmware: Firmware;
  private readonly ansi: AnsiDriver;
  private readonly routines: Readonly<Record<Ending | 'off' | 'show', number>>;
  private hasNoSideEffect = false;
  readonly noteLoad: Computer['noteLoad'];
  readonly noteExit: Computer['noteExit'];

  constructor(
    private readonly bios: Bios,
    command: FirstCommand | undefined,
    variables: readonly string[],
    drive: HostFolder | undefined,
    listener: Pick<Computer, 'noteLoad' | 'noteExit'>,
  ) {
    const { firmware } = bios;
    this.noteLoad = listener.noteLoad;
    this.noteExit = listener.noteExit;
    this.firmware = firmware;
    this.registers = firmware.registers;
    this.memory = firmware.memory;
    this.clock = bios.clock;
    this.drivers = bios.hasEms ? [EMS_DEVICE] : [];
    this.dos = new Dos(this, drive);
    this.ansi = new AnsiDriver(this.state.ansi, bios.video, this.dos.console);
    this.routines = this.placeRoutines();
    this.attachVectors();
    bios.backgroundVectors.push(IDLE_VECTOR);
    writeTables(this.memory);
    this.registers.sp = BOOT_STACK;
    this.shell = new Shell(this.dos, command, variables);
    firmware.jumpTo(this.routines.return);
  }

  get nextKey(): number | undefined {
    return this.bios.keyboard.first;
  }

  readonly push = (word: number): void => this.firmware.processor.push(word);
  readonly pop = (): number => this.firmware.processor.pop();
  readonly returnCarry = (isSet: boolean): void => this.firmware.returnFlag(Flag.Carry, isSet);
  readonly returnZero = (isSet: boolean): void => this.firmware.returnFlag(Flag.Zero, isSet);
  readonly charge = (bytes: number): void => this.firmware.spend(bytes >> 1);
  readonly encode = toDos;
  readonly discardKeys = (): void => this.bios.keyboard.discard();
  readonly crashOnDivision = (): never => this.bios.crashWatch.onDivideError();

  refuse(message: string, cause?: 'input'): never {
    if (cause) throw new Stop(cause, fromDos(message));
    return this.firmware.refuse(fromDos(message));
  }

  dropKey(): void {
    this.bios.keyboard.dropFirst();
    this.bios.waitMeter.noteKey();
  }

  endWith(ending: Ending): void {
    // An INT 28h that nothing has hooked would only take time.
    if (ending !== 'idle' || this.firmware.isHooked(IDLE_VECTOR)) this.state.ending = ending;
  }

  noteNoSideEffect(): void {
    this.hasNoSideEffect = true;
  }

  /** What needs 8086 code is left for INT 29h: all of it if the way there is hooked, or else from a change of mode on. */
  show(text: string): void {
    const { ansi, firmware, state } = this;
    const { pages } = this.bios.video;
    firmware.spend(CLOCKS_A_CHARACTER * text.length);
    let shown = 0;
    if (this.showsDirectly) {
      for (; shown < text.length; shown++) {
        const code = text.charCodeAt(shown);
        const run = ansi.isPlain(code) ? pages.typeWithinRow(pages.shown, text, shown) : 0;
        if (run > 0) shown += run - 1;
        else if (ansi.isPlain(code)) pages.type(pages.shown, code);
        else if (ansi.modeFor(code) === undefined) ansi.put(code);
        else break;
      }
    }
    if (shown < text.length) state.unshown += text.slice(shown);
  }

  switchOff(): void {
    this.bios.endProgram();
    this.state.ending = 'off';
  }

  private get showsDirectly(): boolean {
    const { firmware, state } = this;
    return state.unshown === '' && !firmware.isHooked(FAST_OUTPUT_VECTOR) && !firmware.isHooked(VIDEO_VECTOR);
  }

  /** Whether the processor would repeat a call that is about to return, after so many instructions. */
  private mayKeep(instructions: number): boolean {
    const { ending, unshown } = this.state;
    return ending === 'return' && unshown === '' && this.firmware.keptCalls.mayKeep(DOS_VECTOR, instructions);
  }

  private keep(call?: KeptCall): void {
    if (call) this.firmware.keptCalls.keep(call);
  }

  private serveFunction(): void {
    const { ah, budget } = this.registers;
    this.serve(callFunction);
    if (!mayBeKeptWrite(ah) || !this.mayKeep(TO_A_SERVICE)) return;
    const page = this.showsDirectly && this.ansi.isPlain(SPACE) ? this.bios.video.pages.plainTextPage : undefined;
    this.keep(keptWriteOf(this.dos, ah, budget - this.registers.budget, page));
  }

  private serve(call: Call, isResumed = false): void {
    this.hasNoSideEffect = false;
    this.state.ending = 'return';
    this.dos.state.isResumed = isResumed;
    call(this.dos);
    if (this.hasNoSideEffect) this.firmware.noteNoSideEffect();
    else this.bios.noteWork();
    this.proceed();
  }

  private proceed(): void {
    const { unshown, ending } = this.state;
    this.firmware.jumpTo(this.routines[unshown === '' ? ending : 'show']);
  }

  /** A program can look at the InDOS flag only while a call runs 8086 code, so only then is it set. */
  private setInDos(isSet: boolean): void {
    this.memory.setByte(IN_DOS, Number(isSet));
  }

  private placeRoutines(): DosOnPc['routines'] {
    const { firmware, registers, state } = this;
    const { pushAx, popAx, movAh, int, clc, iret } = OPCODE;
    const lookForKey = [movAh, CHECK_KEYSTROKE, int, KEYBOARD_VECTOR];
    const foundKey = (): boolean => (registers.flags & Flag.Zero) === 0;
    const enter = this.untimed(() => this.setInDos(true));
    const leave = this.untimed(() => this.setInDos(false));
    const resume: Service = () => {
      this.setInDos(false);
      this.serve(callFunction, true);
    };
    const resumeAfterPeek: Service = () => {
      const isEmpty = this.dos.console.state.peeked === NO_KEY;
      resume();
      if (isEmpty && this.hasNoSideEffect && this.mayKeep(TO_THE_END_OF_A_POLL)) this.keep(keptPollOf(this.dos));
    };
    // A handler of INT 28h may make any call above 0Ch, so none of those may be under way.
    const enterIdle = this.untimed(() => {
      this.setInDos(true);
      if (registers.ah > LAST_CHARACTER_CALL && firmware.isHooked(IDLE_VECTOR)) registers.ip += INT_BYTES;
    });
    const idle = [enterIdle, int, IDLE_VECTOR];
    const receivePeek: Service = () => {
      this.dos.console.receivePeek(foundKey() ? registers.ax : NO_KEY);
      firmware.noteNoSideEffect();
    };
    const sleepIfNoKey: Service = () => {
      if (foundKey()) return;
      const { hasBreak } = this.dos.console.state;
      if (!hasBreak) this.bios.keyboard.noteBlocked();
      registers.ax = this.pop();
      firmware.jumpTo(hasBreak ? retry : sleep);
    };
    const takeUnshown: Service = () => {
      registers.al = state.unshown.charCodeAt(0);
      state.unshown = state.unshown.slice(1);
    };
    const takeKey = [movAh, GET_KEYSTROKE, int, KEYBOARD_VECTOR, () => this.dos.console.receiveKey(registers.ax)];
    const retry = firmware.place(resume);
    // This falls through into `readKey`, which is placed next.
    const sleep = firmware.place(OPCODE.sti, OPCODE.hlt);
    return {
      readKey: firmware.place(idle, pushAx, lookForKey, sleepIfNoKey, takeKey, popAx, resume),
      idle: firmware.place(idle, leave, iret),
      peekKey: firmware.place(enter, pushAx, lookForKey, receivePeek, popAx, resumeAfterPeek),
      show: firmware.place(enter, pushAx, takeUnshown, [int, FAST_OUTPUT_VECTOR], popAx, leave, () => this.proceed()),
      break: firmware.place(
        () => {
          state.breakSp = registers.sp;
        },
        clc,
        [int, CTRL_C_VECTOR],
        () => this.afterBreak(),
      ),
      return: firmware.place(iret),
      off: firmware.place(() => firmware.sleep()),
    };
  }

  /** A handler that returns with RETF and the carry flag set ends the program. Any other has the call made again. */
  private afterBreak(): void {
    const { registers, state } = this;
    const aborts = registers.sp !== state.breakSp && (registers.flags & Flag.Carry) !== 0;
    registers.sp = state.breakSp;
    this.serve(aborts ? abort : callFunction);
  }

  private attachVectors(): void {
    const { firmware } = this;
    for (const [vector, call] of Object.entries(INTERRUPTS))
      firmware.handle(Number(vector), call === callFunction ? () => this.serveFunction() : () => this.serve(call));
    firmware.handle(SHELL_VECTOR, () => this.serve(() => this.shell.step()));
    firmware.handle(COMMAND_VECTOR, () => this.serve(() => this.shell.runForProgram()));
    const receiveBreak = this.untimed(() => this.dos.console.receiveBreak());
    firmware.attach(CTRL_BREAK_VECTOR, firmware.place(receiveBreak, OPCODE.iret));
    this.attachFastOutput();
    this.attachMultiplex();
    firmware.jumpFrom(
      CPM_ENTRY,
      firmware.place(() => this.serveCpmCall()),
    );
  }

  /** A service that counts as no instruction and takes no time, since stored reels depend on the time of its routine. */
  private untimed(service: Service): Service {
    return () => {
      this.firmware.spend(-(ServiceCall.OpcodeClocks + ServiceCall.Clocks));
      this.registers.executed--;
      this.firmware.noteNoSideEffect();
      service();
    };
  }

  private attachFastOutput(): void {
    const { ansi, firmware, registers } = this;
    const { pushAx, pushBx, popBx, popAx, movAh, movBx, int, iret } = OPCODE;
    const put: Service = () => {
      const mode = ansi.modeFor(registers.al);
      ansi.put(registers.al);
      if (mode === undefined) registers.ip += INT_BYTES;
      else registers.ax = mode;
    };
    const toDriver = firmware.place(pushAx, put, [int, VIDEO_VECTOR], popAx, iret);
    const choose = this.untimed(() => {
      if (!ansi.isPlain(registers.al)) firmware.jumpTo(toDriver);
    });
    const teletype = [pushAx, pushBx, [movAh, TELETYPE], [movBx, 7, 0], [int, VIDEO_VECTOR], popBx, popAx];
    firmware.attach(FAST_OUTPUT_VECTOR, firmware.place(choose, teletype, iret));
  }

  /** An XMS driver is part of the machine, so it has the vector before DOS does. */
  private attachMultiplex(): void {
    const { firmware, memory, registers } = this;
    const offset = memory.word(4 * MULTIPLEX_VECTOR);
    const segment = memory.word(4 * MULTIPLEX_VECTOR + 2);
    const serve = firmware.place(() => this.serve(multiplexCall(registers.ax) as Call));
    const choose = this.untimed(() => {
      if (registers.ah === XMS) {
        registers.cs = segment;
        registers.ip = offset;
      } else if (multiplexCall(registers.ax)) firmware.jumpTo(serve);
    });
    firmware.attach(MULTIPLEX_VECTOR, firmware.place(choose, OPCODE.iret));
  }

  /** As under CP/M, a program may call offset 5 of its PSP, with the function in CL. */
  private serveCpmCall(): void {
    // The program's near call and the PSP's far call have left three words. Turn them into an INT's frame.
    this.pop();
    const segment = this.pop();
    const offset = this.pop();
    for (const word of [this.registers.flags, segment, offset]) this.push(word);
    if (this.registers.cl > LAST_CPM_FUNCTION) this.serve((dos) => answer(dos, { al: 0 }));
    else {
      this.registers.ah = this.registers.cl;
      this.serve(callFunction);
    }
  }
}
