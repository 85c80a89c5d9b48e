// A firmware for QEMU's mps3-an547 that starts in no time. It does what the suite's program does:
// it adds two pairs of floats. A negative first input makes it misbehave.

#include <stdint.h>

enum { Hang = -1, Crash = -2, SkipOutputs = -3, Complain = -4 };

static volatile uint32_t* const uart = (uint32_t*)0x49303000;
static const char* const program = (char*)0x90000000;
static const float* const inputs = (float*)0x92000000;
static float* const outputs = (float*)0x93000000;

volatile int starts = 1;  // only a debugger sets it back
__attribute__((used)) const char kernel[] = "aten::add.out";
// Constants in RAM, where a debugger's flash routine also works.
__attribute__((section(".table"))) const char table[256] = {[255] = 42};

static void print(const char* text) {
    for (; *text != 0; ++text) {
        while ((uart[1] & 1) != 0) {
        }
        uart[0] = *text;
    }
}

__attribute__((noinline)) void finished(void) {
    for (;;) __asm__("wfi");
}

__attribute__((noinline)) void spin(void) {
    for (;;) __asm__("wfi");
}

void HardFault_Handler(void) {
    for (;;) __asm__("wfi");
}

void Reset_Handler(void) {
    uart[4] = 16;
    uart[2] = 1;
    print("PTE @ 0x90000000\n");
    if (starts++ != 1) print("E its variables are stale\n");
    if (((const volatile char*)table)[255] != 42) print("E its constants are damaged\n");
    if (program[4] != 'E' || program[5] != 'T') print("E there is no program\n");
    if (inputs[0] == Hang) spin();
    if (inputs[0] == Crash) __builtin_trap();
    if (inputs[0] == Complain) print("E [executorch:method.cpp:1] it went wrong\n");
    for (int at = 0; at < 2 && inputs[0] != SkipOutputs; ++at) {
        outputs[at] = inputs[at] + inputs[2 + at];
    }
    print("Inference runtime: 64000 CPU cycles total\nethosu_pmu_cycle_cntr : 1234\n");
    print("Program complete, exiting.\n");
    finished();
}

__attribute__((section(".vectors"), used)) const void* const __Vectors[] = {
    (void*)0x20008000, Reset_Handler, HardFault_Handler, HardFault_Handler};
