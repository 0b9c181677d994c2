// What bench_startup compares a game with. It loads every library that a game does.

int main() {}
