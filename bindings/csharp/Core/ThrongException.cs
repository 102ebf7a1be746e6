#nullable enable
using System;

namespace Throng
{
    /// <summary>A call that the library has refused. The message names the cause.</summary>
    public sealed class ThrongException : Exception
    {
        internal ThrongException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of refusal.</summary>
        public Status Status { get; }
    }
}
