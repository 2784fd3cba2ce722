package lockstep.grader.sample;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kind of code that a synthetic student submits for one exercise. */
enum VariantKind {
  SOLUTION,
  ALTERNATIVE,
  MISTAKE,
  HELPER_CLASS,
  STARTER,
  MISSING_FILE,
  SYNTAX_ERROR,
  RENAMED_METHOD,
  INFINITE_OUTPUT("while (true) { System.out.println(\"still here \".repeat(99)); }"),
  EXIT("System.exit(0);"),
  STACK_OVERFLOW("new Object() { int recurse() { return recurse() + 1; } }.recurse();"),
  INFINITE_LOOP("while (true) { Thread.onSpinWait(); }");

  private final @Nullable String injectedStatement;

  VariantKind() {
    this(null);
  }

  VariantKind(@Nullable String injectedStatement) {
    this.injectedStatement = injectedStatement;
  }

  /** Returns the statement that this kind adds to the starter's static initializer, if any. */
  Optional<String> findInjectedStatement() {
    return Optional.ofNullable(injectedStatement);
  }
}
