package lockstep.grader.gradebook;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import lockstep.grader.submission.DownloadKind;
import lockstep.grader.submission.StudentIdentity;
import org.jspecify.annotations.Nullable;

/** Determines the students of a submission whose name in the download is not a gradebook id. */
final class IdentityResolver {
  private static final String IDS_FILE_HINT = " State its students in the ids file.";
  // Shorter parts of a directory name are usually section or assignment numbers.
  private static final int MIN_EMBEDDED_ID_LENGTH = 4;

  private final DownloadKind kind;
  private final GradebookIndex gradebook;
  private final Consumer<String> noteConsumer;

  IdentityResolver(DownloadKind kind, GradebookIndex gradebook, Consumer<String> noteConsumer) {
    this.kind = kind;
    this.gradebook = gradebook;
    this.noteConsumer = noteConsumer;
  }

  /** Returns one identity for each student, with a review reason if it is uncertain. */
  List<StudentIdentity> resolveFromGradebook(StudentIdentity identity) {
    if (gradebook.isEmpty()) {
      return List.of(identity);
    }
    if (identity.reviewReason() != null) {
      // The instructor may add a file such as 61002.zip to a platform's download.
      String fileStem = identity.id().replaceFirst("(?i)(\\.tar)?\\.(zip|tar|tgz|gz|java)$", "");
      return List.of(identity.name() == null ? resolveById(identity, fileStem) : identity);
    }
    return switch (kind) {
      case MOODLE -> resolveMoodle(identity);
      case BRIGHTSPACE -> resolveByName(identity);
      case BLACKBOARD -> List.of(resolveById(identity, identity.id()));
      case ENTRY_PER_STUDENT, SINGLE_PROJECT -> List.of(resolveByEmbeddedId(identity));
      case CANVAS, CANVAS_ANONYMOUS -> List.of(identity);
    };
  }

  /** Returns one identity for each of {@code ids}, which the ids file lists for the submission. */
  List<StudentIdentity> resolveFromIds(
      StudentIdentity identity, Set<String> ids, boolean isGroupSet) {
    if (isGroupSet && kind == DownloadKind.CANVAS && !ids.contains(identity.id())) {
      return List.of(
          identity.withReviewReason(
              "The group set does not list the submitting student %s as a member of '%s'. Export it again."
                  .formatted(identity.id(), identity.name())));
    }
    String group =
        ids.size() == 1 ? null : Objects.requireNonNullElse(identity.name(), identity.id());
    return ids.stream()
        .map(
            id ->
                gradebook.isEmpty()
                    ? identity.withStudent(id, null, group)
                    : assignToRow(identity, gradebook.findById(id).getFirst(), group))
        .toList();
  }

  private StudentIdentity resolveById(StudentIdentity identity, String id) {
    List<GradebookEntry> entries = gradebook.findByAnyId(id);
    return entries.size() == 1 ? assignToRow(identity, entries.getFirst(), null) : identity;
  }

  /** Finds the id in a name such as {@code cs310_01_48213_final}. */
  private StudentIdentity resolveByEmbeddedId(StudentIdentity identity) {
    List<GradebookEntry> entries =
        Stream.of(identity.id().split("[\\s_()-]+|\\.(?=\\w+$)"))
            .filter(part -> part.length() >= MIN_EMBEDDED_ID_LENGTH && part.matches(".*\\d{3}.*"))
            .flatMap(part -> gradebook.findByAnyId(part).stream())
            .distinct()
            .toList();
    if (entries.isEmpty() || gradebook.hasStudent(identity.id(), null)) {
      return identity;
    }
    if (entries.size() > 1) {
      return identity.withReviewReason(
          "The name contains the ids of several students." + IDS_FILE_HINT);
    }
    noteConsumer.accept(
        "%s was assigned to %s, whose id is part of its name."
            .formatted(identity.id(), entries.getFirst().id()));
    return assignToRow(identity, entries.getFirst(), null);
  }

  /** All students who share the name need review, because any of them may have submitted. */
  private List<StudentIdentity> resolveByName(StudentIdentity identity) {
    List<GradebookEntry> entries = gradebook.findByName(String.valueOf(identity.name()));
    String reviewReason =
        "Brightspace identifies the submission %s only by name, and %s row of the gradebook has the name '%s'.%s"
            .formatted(
                identity.id(),
                entries.isEmpty() ? "no" : "more than one",
                identity.name(),
                IDS_FILE_HINT);
    if (entries.isEmpty()) {
      return List.of(identity.withReviewReason(reviewReason));
    }
    return entries.stream()
        .map(entry -> assignToRow(identity, entry, null))
        .map(student -> entries.size() == 1 ? student : student.withReviewReason(reviewReason))
        .toList();
  }

  /** A group's directory looks like a student's, but its number is no participant id. */
  private List<StudentIdentity> resolveMoodle(StudentIdentity identity) {
    String name = String.valueOf(identity.name());
    List<String> groups = gradebook.findGroupNames(name);
    if (groups.isEmpty() && gradebook.hasStudent(identity.id(), name)) {
      return List.of(identity);
    }
    // Before version 4.1, each member has a copy named "Team 7-Ada Okafor".
    for (GradebookEntry entry : gradebook.findById(identity.id())) {
      for (String group : entry.getGroups()) {
        if (IdentityNormalizer.normalizeName(group + entry.name())
            .equals(IdentityNormalizer.normalizeName(name))) {
          return List.of(assignToRow(identity, entry, group));
        }
      }
    }
    List<String> exactGroups =
        groups.stream().filter(group -> group.replace('_', ' ').equals(name)).toList();
    groups = exactGroups.isEmpty() ? groups : exactGroups;
    if (groups.size() == 1) {
      String group = groups.getFirst();
      return gradebook.findByGroup(group).stream()
          .map(entry -> assignToRow(identity, entry, group))
          .toList();
    }
    if (gradebook.getGroupNames().findAny().isEmpty()) {
      return List.of(identity);
    }
    // The id is changed so that an override cannot reach a participant who has the group's number.
    return List.of(
        identity
            .withStudent(name + "_" + identity.id(), name, null)
            .withReviewReason(
                "%s group in the worksheet has the name '%s'.%s"
                    .formatted(groups.isEmpty() ? "No" : "More than one", name, IDS_FILE_HINT)));
  }

  private static StudentIdentity assignToRow(
      StudentIdentity identity, GradebookEntry entry, @Nullable String group) {
    return identity.withStudent(entry.id(), entry.name(), group);
  }
}
