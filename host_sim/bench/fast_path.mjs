// A fast path for rp2040js's processor, which alone would make the benchmark take half an hour.
// It runs the common Thumb instructions on plain memory, with the library's results and cycle
// counts, and leaves it peripherals, exceptions and rare instructions. A test compares the two.
const REGION = 1 << 21; // ROM, flash and RAM each get this much of one buffer
const SP = 13;
const LR = 14;
const PC = 15;

const isMemory = (address) => (address & 0xcfe00000) === 0;
const isRam = (address) => address >>> 21 === 0x100;
// Return the offset in that buffer of an address on the chip.
const place = (address) => ((address >>> 28) << 21) | (address & (REGION - 1));

// Loads and stores, numbered as the register-offset instructions number them.
const [STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB, LDRSH] = [0, 1, 2, 3, 4, 5, 6, 7];
const MISALIGNED = Uint8Array.of(3, 1, 0, 0, 3, 1, 0, 1);

/**
 * Move the chip's empty memories into one buffer, and return the fast path. That function runs for
 * at least `budget` cycles, or up to an instruction that it lacks, and returns the cycles spent.
 */
export function createFastPath(chip) {
  const buffer = new ArrayBuffer(4 * REGION);
  chip.bootrom = new Uint32Array(buffer, 0, chip.bootrom.length);
  chip.flash = new Uint8Array(buffer, REGION, REGION);
  chip.flashView = new DataView(buffer, REGION, REGION);
  chip.sram = new Uint8Array(buffer, 2 * REGION, chip.sram.length);
  chip.sramView = new DataView(buffer, 2 * REGION, chip.sram.length);
  const bytes = new Uint8Array(buffer);
  const halves = new Uint16Array(buffer);
  const words = new Int32Array(buffer);
  const { core } = chip;
  const r = new Int32Array(core.registers.buffer);

  return (budget) => {
    let { N: n, Z: z, C: c, V: v } = core;
    let pc = r[PC];
    let cycles = 0;
    running: while (cycles < budget && isMemory(pc)) {
      const op = halves[place(pc) >> 1];
      const low = op & 7;
      const middle = (op >> 3) & 7;
      const high = (op >> 8) & 7;
      const imm5 = (op >> 6) & 31;
      const imm8 = op & 255;
      let next = (pc + 2) | 0;
      let target = low; // the register to write, or -1
      let a = 0; // an operand, a result or an address
      let b = 0;
      let carry = 0;
      let access = 0;

      // The labels act as gotos: `break sum` jumps to the code after that block, which adds.
      done: {
        result: {
          sum: {
            transfer: {
              switch (op >> 11) {
                case 0: // LSLS
                  a = r[middle] << imm5;
                  if (imm5) c = ((r[middle] >>> (32 - imm5)) & 1) !== 0;
                  break result;
                case 1: // LSRS
                case 2: // ASRS
                  if (!imm5) break running;
                  a = op >> 11 === 1 ? (r[middle] >>> imm5) | 0 : r[middle] >> imm5;
                  c = ((r[middle] >> (imm5 - 1)) & 1) !== 0;
                  break result;
                case 3: // ADDS, SUBS
                  a = r[middle];
                  b = op & 0x400 ? imm5 & 7 : r[imm5 & 7];
                  if (op & 0x200) (b = ~b), (carry = 1);
                  break sum;
                case 4: // MOVS
                  (target = high), (a = imm8);
                  break result;
                case 5: // CMP
                  (target = -1), (a = r[high]), (b = ~imm8), (carry = 1);
                  break sum;
                case 6: // ADDS
                  (target = high), (a = r[high]), (b = imm8);
                  break sum;
                case 7: // SUBS
                  (target = high), (a = r[high]), (b = ~imm8), (carry = 1);
                  break sum;
                case 8:
                  if (op & 0x400) {
                    target = low | ((op >> 4) & 8);
                    if (((op >> 3) & 15) === PC) break running;
                    b = r[(op >> 3) & 15];
                    if (high === 7) {
                      if (low || b >>> 28 === 15) break running; // the end of an exception
                      if (op === 0x47f0) break running; // BLX LR
                      if (op & 0x80) r[LR] = next | 1; // BLX, or else BX
                      (next = b & ~1), cycles++;
                    } else if (high === 6 && target === PC) {
                      (next = b & ~1), cycles++; // MOV
                    } else if (target === PC || target === SP) {
                      break running;
                    } else if (high === 5) {
                      (a = r[target]), (b = ~b), (carry = 1), (target = -1); // CMP
                      break sum;
                    } else {
                      r[target] = high === 6 ? b : r[target] + b; // MOV, ADD
                    }
                    break done;
                  }
                  (a = r[low]), (b = r[middle]);
                  switch (imm5) {
                    case 0: // ANDS
                      a &= b;
                      break result;
                    case 1: // EORS
                      a ^= b;
                      break result;
                    case 2: // LSLS
                    case 3: // LSRS
                    case 4: // ASRS
                      if (b < 0 || b > 31 || (!b && imm5 === 3)) break running;
                      if (b) c = ((a >> (imm5 === 2 ? 32 - b : b - 1)) & 1) !== 0;
                      a = imm5 === 2 ? a << b : imm5 === 3 ? (a >>> b) | 0 : a >> b;
                      break result;
                    case 5: // ADCS
                      carry = c ? 1 : 0;
                      break sum;
                    case 6: // SBCS
                      (b = ~b), (carry = c ? 1 : 0);
                      break sum;
                    case 8: // TST
                      (target = -1), (a &= b);
                      break result;
                    case 9: // RSBS
                      (a = 0), (b = ~b), (carry = 1);
                      break sum;
                    case 10: // CMP
                      (target = -1), (b = ~b), (carry = 1);
                      break sum;
                    case 12: // ORRS
                      a |= b;
                      break result;
                    case 13: // MULS
                      a = Math.imul(a, b);
                      break result;
                    case 14: // BICS
                      a &= ~b;
                      break result;
                    case 15: // MVNS
                      a = ~b;
                      break result;
                  }
                  break running;
                case 9: // LDR from a literal
                  (access = LDR), (target = high), (a = (((pc + 4) & ~3) + 4 * imm8) | 0);
                  break transfer;
                case 10:
                case 11: // at the sum of two registers
                  (access = (op >> 9) & 7), (a = (r[middle] + r[imm5 & 7]) | 0);
                  break transfer;
                case 12:
                case 13:
                  (access = op & 0x800 ? LDR : STR), (a = (r[middle] + 4 * imm5) | 0);
                  break transfer;
                case 14:
                case 15:
                  (access = op & 0x800 ? LDRB : STRB), (a = (r[middle] + imm5) | 0);
                  break transfer;
                case 16:
                case 17:
                  (access = op & 0x800 ? LDRH : STRH), (a = (r[middle] + 2 * imm5) | 0);
                  break transfer;
                case 18:
                case 19:
                  (access = op & 0x800 ? LDR : STR), (target = high), (a = (r[SP] + 4 * imm8) | 0);
                  break transfer;
                case 21: // ADD to SP, into a register
                  r[high] = r[SP] + 4 * imm8;
                  break done;
                case 22:
                  if (high === 0) {
                    r[SP] += op & 0x80 ? -4 * (op & 127) : 4 * imm8; // SUB, ADD
                  } else if (high === 2) {
                    b = op & 0x40 ? 24 : 16; // SXTB, UXTB; SXTH, UXTH
                    r[low] = op & 0x80 ? (r[middle] << b) >>> b : (r[middle] << b) >> b;
                  } else if (high >> 1 === 2 && isRam(r[SP])) {
                    a = place(r[SP]) >> 2; // PUSH
                    if (op & 0x100) words[--a] = r[LR];
                    for (b = 7; b >= 0; b--) if ((op >> b) & 1) (words[--a] = r[b]), cycles++;
                    r[SP] += 4 * a - place(r[SP]);
                  } else {
                    break running;
                  }
                  break done;
                case 23: // POP
                  if (high >> 1 !== 2 || !isRam(r[SP])) break running;
                  a = place(r[SP]) >> 2;
                  if (op & 0x100) {
                    for (b = imm8; b; b &= b - 1) carry++;
                    if (words[a + carry] >>> 28 === 15) break running; // the end of an exception
                    (next = words[a + carry] & ~1), (cycles += 2);
                  }
                  for (b = 0; b < 8; b++) if ((op >> b) & 1) (r[b] = words[a++]), cycles++;
                  r[SP] += 4 * (a + (high & 1)) - place(r[SP]);
                  break done;
                case 26:
                case 27: {
                  let holds; // B, on a condition
                  switch ((op >> 9) & 7) {
                    case 0: holds = z; break;
                    case 1: holds = c; break;
                    case 2: holds = n; break;
                    case 3: holds = v; break;
                    case 4: holds = c && !z; break;
                    case 5: holds = n === v; break;
                    case 6: holds = n === v && !z; break;
                    default: break running;
                  }
                  if (op & 0x100 ? !holds : holds) (next = (pc + 4 + ((op << 24) >> 23)) | 0), cycles++;
                  break done;
                }
                case 28: // B
                  (next = (pc + 4 + ((op << 21) >> 20)) | 0), cycles++;
                  break done;
                case 30: // BL, within 4 MB
                  b = halves[(place(pc) >> 1) + 1];
                  if (b >> 11 !== 31) break running;
                  r[LR] = (pc + 4) | 1;
                  (next = (pc + 4 + ((op << 21) >> 9) + ((b & 0x7ff) << 1)) | 0), (cycles += 2);
                  break done;
                default:
                  break running;
              }
            }
            // transfer: to or from the address in `a`
            if (!(access <= STRB ? isRam(a) : isMemory(a)) || a & MISALIGNED[access]) break running;
            a = place(a);
            if (access === LDR) r[target] = words[a >> 2];
            else if (access === STR) words[a >> 2] = r[target];
            else if (access === LDRB) r[target] = bytes[a];
            else if (access === STRB) bytes[a] = r[target];
            else if (access === LDRH) r[target] = halves[a >> 1];
            else if (access === STRH) halves[a >> 1] = r[target];
            else if (access === LDRSB) r[target] = (bytes[a] << 24) >> 24;
            else if (access === LDRSH) r[target] = (halves[a >> 1] << 16) >> 16;
            cycles++;
            break done;
          }
          // sum: of `a`, `b` and `carry`
          const total = (((a + b) | 0) + carry) | 0;
          c = ((a & b) | ((a | b) & ~total)) < 0;
          v = ((a ^ total) & (b ^ total)) < 0;
          a = total;
        }
        // result: in `a`
        n = a < 0;
        z = a === 0;
        if (target >= 0) r[target] = a;
      }
      pc = next;
      cycles++;
    }
    r[PC] = pc;
    (core.N = n), (core.Z = z), (core.C = c), (core.V = v);
    return cycles;
  };
}
