package lockstep.race;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lockstep.race.internal.classloading.ClassLoaderPool;
import lockstep.race.internal.scheduler.TestDeclaration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Runs a test method that takes a {@link Race} as a {@link Scenario}. */
public class RaceExtension implements ParameterResolver, InvocationInterceptor {
  /** The system property that holds a token to replay instead of a search. */
  public static final String REPLAY_PROPERTY = "lockstep.replay";

  /** The key of the report entry that says how many schedules a test executed. */
  public static final String SEARCH_REPORT_KEY = "lockstep.search";

  /** Lets a subclass change the defaults of each scenario. */
  protected Scenario customizeScenario(Scenario scenario) {
    return scenario;
  }

  /** Returns the store at whose end applications stop. By default it is that of the test class. */
  protected ExtensionContext.Store getApplicationStore(
      ExtensionContext methodContext, ExtensionContext.Namespace namespace) {
    return methodContext.getParent().orElseThrow().getStore(namespace);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType().equals(Race.class) && isRaceTest(context);
  }

  // JUnit never calls the method: each schedule does, with a Race of its own.
  @Override
  public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return JUnitLifecycle.getCurrentRace();
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    proceedUnlessRace(invocation, context);
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    proceedUnlessRace(invocation, context);
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> test,
      ExtensionContext context)
      throws Throwable {
    Method method = test.getExecutable();
    if (!Scenario.declaresScenario(method)) {
      invocation.proceed();
      return;
    }
    invocation.skip();
    List<Class<?>> instanceTypes =
        context.getRequiredTestInstances().getAllInstances().stream()
            .<Class<?>>map(Object::getClass)
            .toList();
    TestDeclaration declaration =
        new TestDeclaration(
            instanceTypes, method, new JUnitLifecycle(context.getExecutableInvoker()));
    ApplicationScope.retainIn(
        declaration.getLoaderPool(),
        getApplicationStore(context, ExtensionContext.Namespace.create(RaceExtension.class)));
    Scenario scenario = customizeScenario(Scenario.of(declaration));
    String token = System.getProperty(REPLAY_PROPERTY);
    Optional<Outcome> failure;
    if (token != null && token.startsWith(scenario.id() + ":")) {
      failure = Optional.of(scenario.replay(token)).filter(outcome -> !outcome.passed());
      context.publishReportEntry(SEARCH_REPORT_KEY, "only the schedule " + token);
    } else {
      Exploration exploration = scenario.explore();
      failure = exploration.failure();
      context.publishReportEntry(SEARCH_REPORT_KEY, exploration.summary());
    }
    if (failure.isPresent()) {
      throw createError(
          UnassignedFieldHint.addTo(
              failure.get(), context.getRequiredTestInstances().getAllInstances()));
    }
  }

  // Each schedule runs these methods on its own instance, so JUnit's instance does not need them.
  private static void proceedUnlessRace(Invocation<Void> invocation, ExtensionContext context)
      throws Throwable {
    if (isRaceTest(context)) {
      invocation.skip();
    } else {
      invocation.proceed();
    }
  }

  private static boolean isRaceTest(ExtensionContext context) {
    return context.getTestMethod().filter(Scenario::declaresScenario).isPresent();
  }

  private static AssertionError createError(Outcome outcome) {
    AssertionError error =
        outcome.verdict() == Verdict.INCOMPLETE
            ? new IncompleteSearchError(outcome.message())
            : new RaceFailedError(outcome);
    if (outcome.verdict() == Verdict.SET_UP_FAILED) {
      outcome.cause().ifPresent(error::initCause);
    }
    // Without the loader's name, an IDE links each frame to its source.
    error.setStackTrace(
        outcome.cause().stream()
            .flatMap(cause -> Arrays.stream(cause.getStackTrace()))
            .filter(ClassLoaderPool::isApplicationCode)
            .map(
                frame ->
                    new StackTraceElement(
                        frame.getClassName(),
                        frame.getMethodName(),
                        frame.getFileName(),
                        frame.getLineNumber()))
            .toArray(StackTraceElement[]::new));
    return error;
  }
}
