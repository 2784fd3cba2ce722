package lockstep.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Detects created, modified and deleted files. It polls, because file system notifications do not
 * work on network and container mounts. Only one thread may call {@link #awaitChanges}.
 */
public final class FileWatcher {
  private static final int POLL_INTERVAL_MILLIS = 10;
  private static final int POLLS_PER_FULL_SCAN = 30;
  private static final int DEBOUNCE_INTERVAL_MILLIS = 3;
  private static final int MAX_DEBOUNCE_POLLS = 50;

  private final List<Path> roots;
  private final FileSnapshot snapshot = new FileSnapshot();
  private volatile List<Path> priorityFiles = List.of();

  /**
   * Records the current state, against which the first change is detected.
   *
   * @param roots files and directories, which need not exist yet
   */
  public FileWatcher(List<Path> roots) throws IOException {
    this.roots = List.copyOf(roots);
    snapshot.refresh(listAllFiles());
  }

  /** Polls these files every 10 ms instead of every 300 ms. Any thread may call this method. */
  public void setPriorityFiles(List<Path> files) {
    priorityFiles = List.copyOf(files);
  }

  /**
   * Blocks until at least one file has changed since the previous call.
   *
   * @return the changed files
   */
  public Set<Path> awaitChanges() throws IOException, InterruptedException {
    for (int pollIndex = 1; ; pollIndex = (pollIndex + 1) % POLLS_PER_FULL_SCAN) {
      Thread.sleep(POLL_INTERVAL_MILLIS);
      Set<Path> changedFiles = snapshot.refresh(pollIndex == 0 ? listAllFiles() : priorityFiles);
      if (!changedFiles.isEmpty()) {
        awaitStableContent(changedFiles);
        return changedFiles;
      }
    }
  }

  /** Editors save in several operations, between which a file may be missing or incomplete. */
  private void awaitStableContent(Set<Path> files) throws InterruptedException {
    for (int pollCount = 0; pollCount < MAX_DEBOUNCE_POLLS; pollCount++) {
      Thread.sleep(DEBOUNCE_INTERVAL_MILLIS);
      if (snapshot.refresh(files).isEmpty()
          && files.stream().noneMatch(snapshot::isMissingOrEmpty)) {
        return;
      }
    }
  }

  /** Includes the files of the previous scan, so that deletions are detected. */
  private Set<Path> listAllFiles() throws IOException {
    Set<Path> files = new HashSet<>(snapshot.getFiles());
    for (Path root : roots) {
      files.addAll(FileTrees.listFiles(root));
    }
    return files;
  }
}
