package lockstep.authoring.mutation;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lockstep.io.FormatVersion;
import lockstep.io.LockstepException;
import lockstep.io.Sha256;
import lockstep.io.VersionedJson;

/**
 * The results of an exercise's mutants from earlier runs. A kill stays valid while the inputs of
 * the check that killed it are unchanged; a survival, while those of all checks are.
 */
final class MutantCache {
  record Document(int format, Map<String, Entry> mutants) {}

  record Entry(MutantResult result, String inputHash) {}

  private final Path file;
  private final String solutionHash;
  private final List<ExerciseCheck> checks;
  private final Map<String, Entry> entries;

  MutantCache(Path file, String solutionHash, List<ExerciseCheck> checks) {
    this.file = file;
    this.solutionHash = solutionHash;
    this.checks = checks;
    entries = new TreeMap<>(readEntries(file));
  }

  Optional<MutantResult> findValidResult(Mutant mutant) {
    return Optional.ofNullable(entries.get(mutant.key().toString()))
        .filter(entry -> entry.inputHash().equals(hashInputs(mutant, entry.result())))
        .map(Entry::result);
  }

  /** Returns the id of the check that decided an earlier result, even if its inputs changed. */
  Optional<String> findPreviousCheckId(Mutant mutant) {
    return Optional.ofNullable(entries.get(mutant.key().toString()))
        .map(entry -> entry.result().checkId());
  }

  /** Writes the file at once, so that an interrupted run can be continued. */
  void storeResult(Mutant mutant, MutantResult result) {
    entries.put(mutant.key().toString(), new Entry(result, hashInputs(mutant, result)));
    try {
      VersionedJson.write(file, new Document(FormatVersion.CURRENT, entries));
    } catch (IOException e) {
      throw new LockstepException("Cannot write " + file + ": " + e, e);
    }
  }

  private String hashInputs(Mutant mutant, MutantResult result) {
    String checkHashes =
        checks.stream()
            .filter(check -> result.status() != MutantResult.Status.NOT_COMPILED)
            .filter(check -> !result.isKilled() || check.getId().equals(result.checkId()))
            .map(ExerciseCheck::fingerprint)
            .collect(joining());
    return Sha256.hash(InputHasher.hashTokens(mutant.source()) + solutionHash + checkHashes);
  }

  private static Map<String, Entry> readEntries(Path file) {
    try {
      return VersionedJson.read(file, Document.class).mutants();
    } catch (IOException | LockstepException missingOrDamaged) {
      return Map.of();
    }
  }
}
