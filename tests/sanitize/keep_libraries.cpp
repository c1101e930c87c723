// Linked into builds with sanitizers. Drivers and layers keep memory in their globals, which would
// look leaked once the Vulkan loader had unloaded them.
extern "C" int dlclose(void* /*library*/) { return 0; }
