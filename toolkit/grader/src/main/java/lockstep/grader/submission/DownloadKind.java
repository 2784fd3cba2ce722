package lockstep.grader.submission;

/** The naming scheme of the top-level entries in a download. */
public enum DownloadKind {
  MOODLE("a Moodle download"),
  BRIGHTSPACE("a Brightspace download"),
  BLACKBOARD("a Blackboard download"),
  CANVAS_ANONYMOUS("an anonymous Canvas download"),
  CANVAS("a Canvas download"),
  ENTRY_PER_STUDENT("one directory or archive for each student"),
  SINGLE_PROJECT("the project of one student");

  private final String description;

  DownloadKind(String description) {
    this.description = description;
  }

  public String getDescription() {
    return description;
  }
}
