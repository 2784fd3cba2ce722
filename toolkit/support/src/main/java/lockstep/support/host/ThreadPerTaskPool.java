package lockstep.support.host;

import org.eclipse.jetty.util.thread.ThreadPool;

/**
 * Runs each task on a new daemon thread. With pooled threads, a ThreadLocal value leaked by an
 * application would reach an arbitrary later request and prevent class unloading.
 */
final class ThreadPerTaskPool implements ThreadPool {

  @Override
  public void execute(Runnable task) {
    Thread thread =
        Thread.ofPlatform()
            .name("lockstep-web")
            .daemon()
            .inheritInheritableThreadLocals(false)
            .unstarted(task);
    thread.setContextClassLoader(ThreadPerTaskPool.class.getClassLoader());
    thread.start();
  }

  @Override
  public void join() {
    // Each thread terminates when its task completes, so there is nothing to wait for.
  }

  @Override
  public int getThreads() {
    return -1;
  }

  @Override
  public int getIdleThreads() {
    return 0;
  }

  @Override
  public boolean isLowOnThreads() {
    return false;
  }
}
