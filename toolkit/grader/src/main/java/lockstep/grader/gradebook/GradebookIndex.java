package lockstep.grader.gradebook;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lockstep.grader.submission.KnownStudents;
import lockstep.grader.submission.StudentIdentity;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a gradebook by id, name or group. */
final class GradebookIndex implements KnownStudents {
  private final List<GradebookEntry> entries;
  private final Map<String, List<GradebookEntry>> entriesByAnyId = new HashMap<>();

  GradebookIndex(List<GradebookEntry> entries) {
    this.entries = entries;
    for (GradebookEntry entry : entries) {
      Stream.concat(Stream.of(entry.id()), entry.alternateIds().stream())
          .map(IdentityNormalizer::normalizeId)
          .distinct()
          .forEach(id -> entriesByAnyId.computeIfAbsent(id, key -> new ArrayList<>()).add(entry));
    }
  }

  @Override
  public boolean hasStudent(String id, @Nullable String name) {
    return findByAnyId(id).stream().anyMatch(entry -> name == null || entry.matchesName(name));
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  List<GradebookEntry> findByAnyId(String id) {
    return entriesByAnyId.getOrDefault(IdentityNormalizer.normalizeId(id), List.of());
  }

  List<GradebookEntry> findById(String id) {
    return findByAnyId(id).stream()
        .filter(
            entry ->
                IdentityNormalizer.normalizeId(entry.id())
                    .equals(IdentityNormalizer.normalizeId(id)))
        .toList();
  }

  /** A platform's id must match the id column; a directory name may match any id column. */
  List<GradebookEntry> findByIdentity(StudentIdentity identity) {
    return identity.name() == null ? findByAnyId(identity.id()) : findById(identity.id());
  }

  List<GradebookEntry> findByName(String name) {
    return entries.stream()
        .filter(entry -> IdentityNormalizer.hasSameWords(name, entry.name()))
        .toList();
  }

  /** Returns the groups that become {@code downloadName} when Moodle removes special characters. */
  List<String> findGroupNames(String downloadName) {
    String key = IdentityNormalizer.normalizeName(downloadName);
    return getGroupNames()
        .filter(group -> IdentityNormalizer.normalizeName(group).equals(key))
        .toList();
  }

  Stream<String> getGroupNames() {
    return entries.stream().flatMap(entry -> entry.getGroups().stream()).distinct();
  }

  List<GradebookEntry> findByGroup(String group) {
    return entries.stream().filter(entry -> entry.getGroups().contains(group)).toList();
  }
}
