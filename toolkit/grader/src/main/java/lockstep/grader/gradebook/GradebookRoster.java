package lockstep.grader.gradebook;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.submission.StudentIdentity;
import lockstep.io.LockstepException;

/**
 * Matches submissions to gradebook rows. An ambiguous match gets a review reason instead of a row.
 */
public final class GradebookRoster {
  /** The roster of a run without a gradebook. */
  public static final GradebookRoster NONE = new GradebookRoster(Optional.empty());

  private final Optional<Gradebook> gradebook;
  private final Map<String, GradebookEntry> entriesById = new HashMap<>();
  private final Map<String, String> reviewReasons = new HashMap<>();
  private final Set<String> mismatchedIds = new HashSet<>();
  private final List<GradebookEntry> absentStudents = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private GradebookRoster(Optional<Gradebook> gradebook) {
    this.gradebook = gradebook;
  }

  /**
   * Matches each of {@code identities} to a row of {@code gradebook}.
   *
   * @throws LockstepException if no identity matches any row
   */
  public static GradebookRoster of(Gradebook gradebook, List<StudentIdentity> identities) {
    GradebookRoster roster = new GradebookRoster(Optional.of(gradebook));
    roster.notes.addAll(gradebook.getNotes());
    GradebookIndex index = new GradebookIndex(gradebook.getEntries());
    Map<GradebookEntry, String> submissionIdsByEntry = new HashMap<>();
    for (StudentIdentity identity : identities) {
      List<GradebookEntry> matchingEntries = index.findByIdentity(identity);
      roster.matchIdentity(identity, matchingEntries);
      matchingEntries.forEach(
          entry -> roster.claimEntry(entry, identity.id(), submissionIdsByEntry));
    }
    if (submissionIdsByEntry.isEmpty()) {
      throw new LockstepException(
          "No submission id matches a row in %s. The first submission has id %s, and the first row has id %s. %s"
              .formatted(
                  gradebook.getFile(),
                  identities.getFirst().id(),
                  gradebook.getEntries().getFirst().id(),
                  Objects.requireNonNullElse(identities.getFirst().reviewReason(), ""))
              .strip());
    }
    gradebook.getEntries().stream()
        .map(entry -> index.findById(entry.id()))
        .distinct()
        .forEach(
            entriesWithSameId -> roster.addIfUnmatched(entriesWithSameId, submissionIdsByEntry));
    return roster;
  }

  /** Returns the name in the matched row, else the name in the download, else an empty string. */
  public String getDisplayName(StudentIdentity identity) {
    return Optional.ofNullable(entriesById.get(identity.id()))
        .map(GradebookEntry::name)
        .orElse(Objects.requireNonNullElse(identity.name(), ""));
  }

  /** Returns why the submission with {@code id} has no certain row or is only a draft. */
  public Optional<String> findReviewReason(String id) {
    return Optional.ofNullable(reviewReasons.get(id));
  }

  /** Returns the rows that no submission matches. */
  public List<GradebookEntry> getAbsentStudents() {
    return absentStudents;
  }

  /**
   * Returns the path of the student's page in the feedback zip, unless the student is uncertain.
   *
   * @param overridden whether the instructor has set the grade, which confirms a mismatched name
   */
  public Optional<String> findUploadPath(StudentIdentity identity, boolean overridden) {
    boolean isUncertain =
        mismatchedIds.contains(identity.id())
            ? !overridden
            : reviewReasons.containsKey(identity.id()) && !entriesById.containsKey(identity.id());
    return isUncertain ? Optional.empty() : Optional.ofNullable(identity.feedbackPath());
  }

  /** Converts {@code points} to the scale of the student's row, if there is one. */
  public Optional<ScaledGrade> findScaledGrade(String id, BigDecimal points, int maxCoursePoints) {
    return Optional.ofNullable(entriesById.get(id))
        .map(entry -> entry.scalePoints(points, maxCoursePoints));
  }

  /**
   * Writes {@code grades} into a copy of the gradebook.
   *
   * @param writtenBefore the values that earlier runs wrote, by student id. Any other existing
   *     grade is kept, unless the gradebook allows replacement.
   * @param noteConsumer receives a warning for each skipped row and each grade that is not written
   * @return empty for {@link #NONE}
   */
  public Optional<FilledGradebook> fillGradebook(
      ClassGrades grades,
      Map<String, Set<BigDecimal>> writtenBefore,
      Consumer<String> noteConsumer) {
    if (gradebook.isEmpty()) {
      return Optional.empty();
    }
    notes.forEach(noteConsumer);
    GradebookFiller filler =
        new GradebookFiller(gradebook.get(), grades.maxPoints(), writtenBefore, noteConsumer);
    for (StudentGrade grade : grades.grades()) {
      GradebookEntry entry = entriesById.get(grade.id());
      if (entry != null) {
        filler.addGrade(grade, entry);
      } else if (grade.points() != null) {
        filler.reportOmittedGrade(
            grade,
            reviewReasons.containsKey(grade.id()) ? "its row is ambiguous" : "no row has this id");
      }
    }
    return Optional.of(filler.createGradebook());
  }

  private void matchIdentity(StudentIdentity identity, List<GradebookEntry> matchingEntries) {
    if (matchingEntries.size() > 1) {
      reviewReasons.put(
          identity.id(),
          "Rows %s of the gradebook have this id.".formatted(formatRowNumbers(matchingEntries)));
    } else if (matchingEntries.size() == 1) {
      GradebookEntry entry = matchingEntries.getFirst();
      entriesById.put(identity.id(), entry);
      if (identity.name() == null || entry.matchesName(identity.name())) {
        entry
            .getStatus()
            .findReviewReason()
            .ifPresent(reason -> reviewReasons.put(identity.id(), reason));
        return;
      }
      mismatchedIds.add(identity.id());
      reviewReasons.put(
          identity.id(),
          entry.name().isEmpty()
              ? "Row %d of the gradebook has this id, but no name to compare with the download."
                  .formatted(entry.row().number())
              : ("The name for this id is '%s' in the download, but row %d of the gradebook has '%s'."
                      + " If it is a group or another spelling, state its students in the ids file.")
                  .formatted(identity.name(), entry.row().number(), entry.name()));
    }
  }

  private void claimEntry(
      GradebookEntry entry, String id, Map<GradebookEntry, String> submissionIdsByEntry) {
    String conflictingId = submissionIdsByEntry.put(entry, id);
    if (conflictingId != null) {
      for (String submissionId : List.of(conflictingId, id)) {
        entriesById.remove(submissionId);
        mismatchedIds.remove(submissionId);
        reviewReasons.put(
            submissionId,
            "Both %s and %s match row %d of the gradebook."
                .formatted(conflictingId, id, entry.row().number()));
      }
    }
  }

  private void addIfUnmatched(
      List<GradebookEntry> entriesWithSameId, Map<GradebookEntry, String> submissionIdsByEntry) {
    GradebookEntry entry = entriesWithSameId.getFirst();
    if (entriesWithSameId.stream().noneMatch(submissionIdsByEntry::containsKey)) {
      absentStudents.add(entry);
      if (entriesWithSameId.size() == 1) {
        entriesById.put(entry.id(), entry);
      } else {
        reviewReasons.put(entry.id(), "Several rows have this id.");
        notes.add(
            "Rows %s of the gradebook have the same id."
                .formatted(formatRowNumbers(entriesWithSameId)));
      }
    }
  }

  private static String formatRowNumbers(List<GradebookEntry> entries) {
    return entries.stream()
        .map(entry -> String.valueOf(entry.row().number()))
        .collect(joining(" and "));
  }
}
