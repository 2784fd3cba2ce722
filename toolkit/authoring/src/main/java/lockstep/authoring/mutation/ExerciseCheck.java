package lockstep.authoring.mutation;

import lockstep.checks.DeclaredCheck;

/**
 * A public or hidden check of an exercise.
 *
 * @param fingerprint the hash of the code that its result depends on; see {@link InputHasher}
 */
record ExerciseCheck(
    String testClassName, boolean hidden, DeclaredCheck declaration, String fingerprint) {
  String getId() {
    return testClassName + "#" + declaration.method();
  }
}
