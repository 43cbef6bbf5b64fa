/* The micro:bit's memory, which QEMU's mps2-an386 has too. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
