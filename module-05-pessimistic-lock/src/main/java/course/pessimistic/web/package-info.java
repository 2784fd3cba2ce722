/** The pages of the application. No exercise needs you to read them. */
@NullMarked
package course.pessimistic.web;

import org.jspecify.annotations.NullMarked;
