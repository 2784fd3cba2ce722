package lockstep.grader.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.charset.Charset;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The file naming and gradebook format of a platform's download. */
public enum DownloadLayout {
  CANVAS,
  MOODLE,
  MOODLE_FLAT,
  BLACKBOARD,
  BRIGHTSPACE,
  /** One directory per student, with a gradebook as Excel saves it in a Dutch locale. */
  DIRECTORIES;

  /** Returns the header of the gradebook column to fill, whose maximum is 100. */
  public String getGradeColumn() {
    return isMoodle() ? "Grade" : "Homework 1";
  }

  boolean exportsEveryAttempt() {
    return this == BLACKBOARD || this == BRIGHTSPACE;
  }

  /** Returns the entries of the download for one attempt, from its uploads by file name. */
  Map<String, byte[]> createEntries(
      SyntheticIdentity student, LocalDateTime time, Map<String, byte[]> uploads) {
    Map<String, byte[]> entries = new TreeMap<>();
    uploads.forEach(
        (fileName, bytes) ->
            entries.put(getPathPrefix(student, time, entries.size()) + fileName, bytes));
    if (this == BLACKBOARD && !uploads.isEmpty()) {
      entries.put(
          getPathPrefix(student, time, 0).replaceFirst("_$", ".txt"),
          "Name: %s (%s)\r\n".formatted(student.getFullName(), student.getId()).getBytes(UTF_8));
    }
    return entries;
  }

  /**
   * Returns the file that lists the members of the groups. A Moodle worksheet lists them itself.
   */
  byte[] createIdsFile(List<SyntheticIdentity> students) {
    return students.stream()
        .filter(student -> !isMoodle() && !student.getGroup().isEmpty())
        .map(
            student ->
                (this == BLACKBOARD
                        ? new SyntheticIdentity(student.getSubmitterIndex(), true).getId()
                        : student.getGroup())
                    + ","
                    + student.getId()
                    + "\n")
        .collect(
            joining("", this == CANVAS ? "group_name,canvas_user_id\n" : "submission,id\n", ""))
        .getBytes(UTF_8);
  }

  byte[] createGradebook(List<SyntheticIdentity> students) {
    String header =
        switch (this) {
          case CANVAS ->
              """
              \uFEFFStudent,ID,SIS Login ID,Section,Homework 1 (55012)
              ,,,,Manual Posting
                  Points Possible,,,,100.00
              """;
          case MOODLE, MOODLE_FLAT ->
              "\uFEFFIdentifier,\"Full name\",Status,Group,Grade,\"Maximum Grade\",\"Grade can be changed\","
                  + "\"Last modified (submission)\",\"Last modified (grade)\"\n";
          case BLACKBOARD ->
              "\uFEFF\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t"
                  + "\"Homework 1 [Total Pts: 100 Score] |1344236\"\n";
          case BRIGHTSPACE ->
              "OrgDefinedId,Last Name,First Name,Homework 1 Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\n";
          case DIRECTORIES -> "Name;ID;Homework 1\nPoints Possible;;100,00\n";
        };
    String charset =
        this == DIRECTORIES ? "windows-1252" : this == BLACKBOARD ? "UTF-16LE" : "UTF-8";
    return students.stream()
        .map(this::formatRow)
        .collect(joining("\n", header, "\n"))
        .replace("\n", "\r\n")
        .getBytes(Charset.forName(charset));
  }

  private boolean isMoodle() {
    return this == MOODLE || this == MOODLE_FLAT;
  }

  private String getPathPrefix(SyntheticIdentity student, LocalDateTime time, int uploadIndex) {
    boolean isGroup = !student.getGroup().isEmpty();
    String moodleId = isGroup ? String.valueOf(400 + student.index()) : student.getId();
    return switch (this) {
      case CANVAS ->
          (isGroup ? student.getGroup() : student.getLastName() + student.getFirstName())
                  .toLowerCase(Locale.ROOT)
                  .replaceAll("[^\\p{L}\\d]", "")
              + (student.isLate() ? "_LATE_" : "_")
              + student.getId()
              + "_"
              + (9_000_000 + student.index() * 100 + uploadIndex)
              + "_";
      case MOODLE -> student.getSubmissionName() + "_" + moodleId + "_assignsubmission_file/";
      case MOODLE_FLAT -> student.getSubmissionName() + "_" + moodleId + "_assignsubmission_file_";
      case BLACKBOARD ->
          "Homework_1_"
              + student.getId()
              + "_attempt_"
              + formatTime(time, "uuuu-MM-dd-HH-mm-ss")
              + "_";
      case BRIGHTSPACE ->
          (10_000 + student.index())
              + "-500231 - "
              + student.getSubmissionName()
              + " - "
              + formatTime(time, "MMM d, uuuu hmm a")
              + "/";
      case DIRECTORIES -> (isGroup ? student.getGroup() : student.getId()) + "/";
    };
  }

  private String formatRow(SyntheticIdentity student) {
    if (isMoodle()) {
      return "\"Participant %s\",\"%s\",\"Submitted for grading%s\",%s,,100.00,Yes,\"%s\",-"
          .formatted(
              student.getId(),
              student.getFullName(),
              student.isLate() ? " - 1 day 3 hours late" : "",
              student.getGroup(),
              formatTime(student.getSubmissionTime(), "EEEE, d MMMM uuuu, h:mm a"));
    }
    String template =
        switch (this) {
          case CANVAS -> "\"%s, %s\",%s,s%3$s,CS201-01,";
          case BLACKBOARD -> "\"%s\"\t\"%s\"\t\"%s\"\t\"\"\t\"Needs Grading\"";
          case BRIGHTSPACE -> "#%3$s,%1$s,%2$s,,#";
          default -> "%s %s;%s;";
        };
    return template.formatted(student.getLastName(), student.getFirstName(), student.getId());
  }

  private static String formatTime(LocalDateTime time, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
  }
}
