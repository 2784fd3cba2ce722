/** The configuration of Mockito for checks. */
@NullMarked
package org.mockito.configuration;

import org.jspecify.annotations.NullMarked;
