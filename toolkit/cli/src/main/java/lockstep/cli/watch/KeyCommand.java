package lockstep.cli.watch;

import java.util.Optional;

/** The keyboard commands of watch mode. */
enum KeyCommand {
  HINT,
  RUN_AGAIN,
  SKIP,
  LIST,
  QUIT;

  static Optional<KeyCommand> fromCharacter(int character) {
    return Optional.ofNullable(
        switch (Character.toLowerCase(character)) {
          case 'h' -> HINT;
          case 'r' -> RUN_AGAIN;
          case 's', 'n' -> SKIP;
          case 'l' -> LIST;
          case 'q' -> QUIT;
          default -> null;
        });
  }
}
