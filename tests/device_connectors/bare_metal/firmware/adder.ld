ENTRY(Reset_Handler)
SECTIONS {
    .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
    .data 0x20000000 : { *(.data*) }
    .table 0x20040000 : { *(.table) }
}
